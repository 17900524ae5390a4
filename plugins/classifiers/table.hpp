#pragma once

#include <functional>

#include <descry/distances.hpp>
#include <descry/plugin.hpp>

namespace descry {

using Indices = std::vector<std::uint32_t>;

/// What one fit may spend on a copy of the training set, in bytes.
constexpr std::size_t table_budget = 900'000'000;

/// The values of vectors of one length, not copied.
struct Table {
  std::vector<const float*> rows;
  std::size_t columns = 0;

  /// Fails unless there is a vector, with at least one value.
  static Table of(const Training<Vector>& training);
  /// Fails unless each vector has the length that the stage was trained on.
  static Table of(const Many<Vector>& vectors, std::size_t columns);
  Table subset(std::span<const std::uint32_t> indices) const;
};

template <class T>
std::vector<T> gathered(const std::vector<T>& values, std::span<const std::uint32_t> indices) {
  std::vector<T> result;
  result.reserve(indices.size());
  for (const std::uint32_t i : indices) result.push_back(values[i]);
  return result;
}

Indices all_indices(std::size_t count);

/// Sorts the numbers below `count` into groups whose members are alike.
std::vector<Indices> families(std::size_t count,
                              const std::function<bool(std::size_t, std::size_t)>& are_alike);

/// Calls `work` on a few hundred rows at a time, in order, which bounds what it holds.
void for_chunks(Rows rows, const std::function<void(Rows)>& work);
/// The same, for work that gives a row for each row.
Matrix by_chunks(Rows rows, const std::function<Matrix(Rows)>& work);

/// At most `count` of the `candidates`, ascending, drawn from each class in turn.
Indices draw_evenly(Indices candidates, std::size_t count, const Supervision& training);

/// The training set, or with a note as much of it as fits the budget at `row_bytes` a sample.
Training<Vector> within_budget(const Training<Vector>& training, std::size_t row_bytes);

/// A shift and a factor for each column.
struct Scaling {
  std::vector<float> centre, factor;

  /// Keeps distances, and moves the rows near the origin, where the kernel is most precise.
  static Scaling centring(const Table& table);
  /// To mean 0 and variance 1. A constant column becomes 0.
  static Scaling standard(const Table& table);
  /// To mean 0 and a mean squared distance of 1, far outliers aside, which the blocks share as
  /// their weights say. Without `blocks` the row is one block, and without `weights` all count the
  /// same.
  static Scaling balanced(const Table& table, std::vector<std::uint32_t> blocks = {},
                          std::vector<double> weights = {});

  std::size_t columns() const { return centre.size(); }
  void apply(const float* row, float* scaled) const;
  Matrix operator()(Rows rows) const;
  PackedRows packed(Rows rows) const;

  bool operator==(const Scaling&) const = default;
  void fields(auto& archive) { archive(centre, factor); }
};

/// Dot products with `weights`, plus `biases`.
Matrix affine(Rows rows, const PackedRows& weights, std::span<const float> biases);

/// Between two rows, far outliers aside.
double mean_squared_distance(const Table& table);

}  // namespace descry
