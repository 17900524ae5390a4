#pragma once

#include <string>
#include <vector>

#include <descry/sample.hpp>
#include <descry/value.hpp>

namespace descry {

/// A sample, or one of its children, at some stage.
struct Item {
  /// What follows the sample's id: empty, or "#2" and so on below a splitter.
  std::string suffix;
  Attributes attributes;
  /// From the loaded points and the child's index.
  std::uint64_t seed = 0;
  /// Empty after a failure, which is in the ledger.
  Value value;
};

/// What one node spent on a sample.
struct Cost {
  static constexpr bool packed = true;
  std::uint64_t node = 0;
  double seconds = 0;
  /// How many points, keypoints or local features it gave.
  double size = 0;
};

/// What a node gives for one sample: one item, or below a splitter any number.
struct Result {
  std::vector<Item> items;
  /// Of every node above it too, by ascending key, so that a value from the cache still tells what
  /// it took.
  std::vector<Cost> costs;
  /// The loaded points: how many, and their digest.
  std::uint64_t points = 0, content = 0;

  bool has_failure() const;
  std::string bytes() const;
  static Result from(std::string_view bytes, const ValueType& type);
};

/// Adds the costs of nodes that are not yet counted.
void merge_costs(std::vector<Cost>& costs, const std::vector<Cost>& more);
/// Adds the costs of another sample.
void add_costs(std::vector<Cost>& costs, const std::vector<Cost>& more);

}  // namespace descry
