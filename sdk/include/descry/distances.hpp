#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <descry/features.hpp>

// Dot products and distances between two sets of rows, from one blocked kernel that uses idle cores
// and skips zeros. A pair's result does not depend on the other rows of either set.
//
//   const PackedRows words(centres);
//   std::vector<std::uint32_t> word_of_row = nearest_rows(rows_of(features), words);

namespace descry {

/// Where each row starts. Rows need not lie side by side, so a subset costs no copy.
using Rows = std::span<const float* const>;
using MutableRows = std::span<float* const>;

std::vector<const float*> rows_of(const Matrix& matrix);
std::vector<float*> rows_of(Matrix& matrix);
Matrix transposed(const Matrix& matrix);

/// The rows that others are compared with, laid out for the kernel. The layout is the same on every
/// machine, so a learner can keep it in its state.
class PackedRows {
 public:
  /// Rows are interleaved in panels of this many.
  static constexpr std::size_t panel = 16;

  PackedRows() = default;
  /// Rows of zeros, to be `set`.
  PackedRows(std::size_t size, std::size_t columns);
  PackedRows(Rows rows, std::size_t columns);
  explicit PackedRows(const Matrix& matrix) : PackedRows(rows_of(matrix), matrix.columns) {}

  std::size_t size() const { return size_; }
  std::size_t columns() const { return columns_; }
  void set(std::size_t row, const float* values);
  /// A row's first value; each further one is `panel` floats on.
  const float* start(std::size_t row) const {
    return reinterpret_cast<const float*>(lines_.data() + row / panel * columns_) + row % panel;
  }
  const float* squared_norms() const { return squared_norms_.data(); }

  bool operator==(const PackedRows&) const = default;
  void fields(auto& archive) { archive(size_, columns_, lines_, squared_norms_); }

 private:
  /// One column of a panel, in one cache line.
  struct alignas(64) Line {
    static constexpr bool packed = true;
    std::array<float, panel> values{};
    bool operator==(const Line&) const = default;
  };

  std::size_t size_ = 0, columns_ = 0;
  std::vector<Line> lines_;
  std::vector<float> squared_norms_;
};

// In each of these, `a` has rows of `b.columns()` values, and the result has a row for each of `a`
// and a column for each of `b`, or for the first `limit` of them.

Matrix dot_products(Rows a, const PackedRows& b);
void add_dot_products(Rows a, const PackedRows& b, float factor, MutableRows sums,
                      std::size_t limit = SIZE_MAX);

/// The error grows with the rows' lengths, so first centre rows that lie far from the origin.
Matrix squared_distances(Rows a, const PackedRows& b);
void squared_distances(Rows a, const PackedRows& b, MutableRows distances,
                       std::size_t limit = SIZE_MAX);

/// For each row of `a`, the nearest of `b`, which must have a row; the first on a tie.
std::vector<std::uint32_t> nearest_rows(Rows a, const PackedRows& b);

/// The first index at which `values[i] * weights[i]` is least.
std::size_t least_weighted(std::span<const float> values, const float* weights);

/// Turns each squared distance d into exp(-gamma d), or into 0 where that is below 1e-13.
void to_gaussian(std::span<float> squared_distances, float gamma);

}  // namespace descry
