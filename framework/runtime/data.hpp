#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <descry/stage.hpp>

namespace descry {

/// Positions in `Data::samples`, ascending.
using Members = std::vector<std::uint32_t>;

/// The samples of a run. Both functions are called from many threads.
struct Data {
  std::vector<Sample> samples;
  /// For each sample, the position of its source.
  std::vector<std::size_t> source_of;
  /// How many files the sources saw and did not list.
  std::size_t passed_over = 0;
  double listing_seconds = 0;
  /// As `Stage::load` and `Stage::fingerprint`.
  std::function<Value(std::size_t, std::uint64_t* fingerprint)> load;
  std::function<std::uint64_t(std::size_t)> fingerprint;

  /// The samples of several sources, one after another. With `last_is_test`, those of the last are
  /// the test side, and the others the training side.
  static Data from(const std::vector<Stage>& sources, bool last_is_test = false);

  Members all() const;
  /// A number for each member's object, from 0 in order of appearance.
  std::vector<int> groups(const Members& members) const;
  /// The labels of the members, sorted, each once.
  std::vector<std::string> classes(const Members& members) const;
};

/// The position of a name among sorted classes, or -1.
int class_index(const std::vector<std::string>& classes, const std::string& name);

}  // namespace descry
