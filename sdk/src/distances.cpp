#include <algorithm>

#include <descry/distances.hpp>
#include <descry/parallel.hpp>

#include "distances_kernel.hpp"

namespace descry {
namespace {

template <class Pointer>
std::vector<Pointer> row_starts(Pointer first, std::size_t rows, std::size_t columns) {
  std::vector<Pointer> starts(rows);
  for (std::size_t i = 0; i < rows; ++i) starts[i] = first + i * columns;
  return starts;
}

}  // namespace

std::vector<const float*> rows_of(const Matrix& matrix) {
  return row_starts(matrix.values.data(), matrix.rows, matrix.columns);
}

std::vector<float*> rows_of(Matrix& matrix) {
  return row_starts(matrix.values.data(), matrix.rows, matrix.columns);
}

Matrix transposed(const Matrix& matrix) {
  constexpr std::size_t band =
      16;  // Rows read together, so that each cache line is filled at once.
  Matrix result(matrix.columns, matrix.rows);
  for (std::size_t first = 0; first < matrix.rows; first += band) {
    const std::size_t last = std::min(first + band, matrix.rows);
    for (std::size_t k = 0; k < matrix.columns; ++k) {
      for (std::size_t i = first; i < last; ++i) result.row(k)[i] = matrix.row(i)[k];
    }
  }
  return result;
}

PackedRows::PackedRows(std::size_t size, std::size_t columns) : size_(size), columns_(columns) {
  constexpr std::size_t step = 2 * panel;  // The widest kernel reads two panels at a time.
  squared_norms_.resize((size_ + step - 1) / step * step);
  // Rows without columns still get a line, for `start` to point into.
  lines_.resize(squared_norms_.size() / panel * std::max<std::size_t>(columns, 1));
}

PackedRows::PackedRows(Rows rows, std::size_t columns) : PackedRows(rows.size(), columns) {
  for (std::size_t i = 0; i < size_; ++i) set(i, rows[i]);
}

void PackedRows::set(std::size_t row, const float* values) {
  Line* lines = lines_.data() + row / panel * columns_;
  for (std::size_t k = 0; k < columns_; ++k) lines[k].values[row % panel] = values[k];
  squared_norms_[row] = detail::squared_norm(values, columns_);
}

void add_dot_products(Rows a, const PackedRows& b, float factor, MutableRows sums,
                      std::size_t limit) {
  parallel_blocks(a.size(), detail::distance_block, [&](std::size_t begin, std::size_t end) {
    detail::add_block_products(a.subspan(begin, end - begin), b, factor, sums.subspan(begin),
                               std::min(limit, b.size()));
  });
}

Matrix dot_products(Rows a, const PackedRows& b) {
  Matrix products(a.size(), b.size());
  add_dot_products(a, b, 1, rows_of(products));
  return products;
}

void squared_distances(Rows a, const PackedRows& b, MutableRows distances, std::size_t limit) {
  parallel_blocks(a.size(), detail::distance_block, [&](std::size_t begin, std::size_t end) {
    detail::block_distances(a.subspan(begin, end - begin), b, distances.subspan(begin),
                            std::min(limit, b.size()));
  });
}

Matrix squared_distances(Rows a, const PackedRows& b) {
  Matrix distances(a.size(), b.size());
  squared_distances(a, b, rows_of(distances));
  return distances;
}

std::vector<std::uint32_t> nearest_rows(Rows a, const PackedRows& b) {
  std::vector<std::uint32_t> nearest(a.size());
  const std::vector<float> ones(b.size(), 1);
  parallel_blocks(a.size(), detail::distance_block, [&](std::size_t begin, std::size_t end) {
    const Matrix distances = squared_distances(a.subspan(begin, end - begin), b);
    for (std::size_t i = begin; i < end; ++i) {
      nearest[i] = least_weighted(distances.row(i - begin), ones.data());
    }
  });
  return nearest;
}

}  // namespace descry
