#pragma once

#include "table.hpp"

namespace descry {

/// So few rows stay in the processor's cache between being scaled and being used.
constexpr std::size_t cached_rows = 48;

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
