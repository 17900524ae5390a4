#include "scaling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <Eigen/Core>
#include <fmt/core.h>

namespace descry {
namespace {

struct Moments {
  std::vector<double> mean, variance;

  explicit Moments(const Table& table) : mean(table.columns), variance(table.columns) {
    // Sums are taken about the first row, so a constant column has a variance of exactly 0.
    const float* origin = table.rows.front();
    for (const float* row : table.rows) {
      for (std::size_t k = 0; k < table.columns; ++k) {
        const double offset = static_cast<double>(row[k]) - origin[k];
        mean[k] += offset;
        variance[k] += offset * offset;
      }
    }
    const auto count = static_cast<double>(table.rows.size());
    for (std::size_t k = 0; k < table.columns; ++k) {
      const double offset = mean[k] / count;
      variance[k] = std::max(0.0, variance[k] / count - offset * offset);
      mean[k] = origin[k] + offset;
    }
  }

  double mean_squared_distance() const {
    return 2 * std::accumulate(variance.begin(), variance.end(), 0.0);
  }
};

/// Leaves out the rows that lie five times as far out as nine in ten do. A few of those would
/// otherwise set the scale, and all other rows would look alike.
Table without_outliers(const Table& table) {
  const std::vector<float> centre = Scaling::centring(table).centre;
  std::vector<float> squares;
  squares.reserve(table.rows.size());
  for (const float* row : table.rows) {
    using Values = Eigen::Map<const Eigen::VectorXf>;
    squares.push_back(
        (Values(row, table.columns) - Values(centre.data(), table.columns)).squaredNorm());
  }
  std::vector<float> ranked = squares;
  const auto usual = ranked.begin() + ranked.size() * 9 / 10;
  std::ranges::nth_element(ranked, usual);
  Indices kept = all_indices(squares.size());
  if (*usual > 0) std::erase_if(kept, [&](std::uint32_t i) { return squares[i] > 25 * *usual; });
  return table.subset(kept);
}

float inverse_root(double value) { return value > 1e-60 ? 1 / std::sqrt(value) : 0; }

}  // namespace

Scaling Scaling::centring(const Table& table) {
  // A median ignores outliers, and leaves whole numbers whole and sparse columns sparse.
  Scaling scaling{{}, std::vector<float>(table.columns, 1)};
  std::vector<float> column(std::min<std::size_t>(table.rows.size(), 9));
  for (std::size_t k = 0; k < table.columns; ++k) {
    for (std::size_t i = 0; i < column.size(); ++i) {
      column[i] = table.rows[i * table.rows.size() / column.size()][k];
    }
    std::ranges::sort(column);
    scaling.centre.push_back(column[column.size() / 2]);
  }
  return scaling;
}

Scaling Scaling::standard(const Table& table) {
  const Moments moments(table);
  Scaling scaling{{moments.mean.begin(), moments.mean.end()}, {}};
  for (const double variance : moments.variance) scaling.factor.push_back(inverse_root(variance));
  return scaling;
}

Scaling Scaling::balanced(const Table& table, std::vector<std::uint32_t> blocks,
                          std::vector<double> weights) {
  if (blocks.empty()) blocks.push_back(table.columns);
  if (weights.empty()) weights.assign(blocks.size(), 1);
  if (weights.size() != blocks.size()) {
    throw Error(fmt::format("weights has {} numbers; give one for each of the vector's {} blocks",
                            weights.size(), blocks.size()));
  }
  if (std::accumulate(blocks.begin(), blocks.end(), std::size_t{0}) != table.columns) {
    throw Error("the lengths of the vector's blocks do not add up to its length");
  }
  Scaling scaling;
  std::vector<double> spreads;
  double total = 0;  // Constant blocks take no share.
  Table block = table;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    block.columns = blocks[b];
    const Moments moments(without_outliers(block));
    scaling.centre.insert(scaling.centre.end(), moments.mean.begin(), moments.mean.end());
    if (spreads.emplace_back(moments.mean_squared_distance()) > 0) total += weights[b];
    for (const float*& row : block.rows) row += blocks[b];
  }
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    const float factor = weights[b] > 0 ? inverse_root(spreads[b] * total / weights[b]) : 0;
    scaling.factor.insert(scaling.factor.end(), blocks[b], factor);
  }
  return scaling;
}

void Scaling::apply(const float* row, float* scaled) const {
  static constexpr float largest = 1e15F;  // Sums of squares must stay finite.
  const auto bounded = [](float value) { return std::min(largest, std::max(-largest, value)); };
  const float *shifts = centre.data(), *factors = factor.data();
  for (std::size_t k = 0, count = columns(); k < count; ++k) {
    scaled[k] = bounded((row[k] - shifts[k]) * factors[k]);
  }
}

Matrix Scaling::operator()(Rows rows) const {
  Matrix scaled(rows.size(), columns());
  for (std::size_t i = 0; i < rows.size(); ++i) apply(rows[i], scaled.row(i).data());
  return scaled;
}

PackedRows Scaling::packed(Rows rows) const {
  PackedRows result(rows.size(), columns());
  std::vector<float> scaled(columns());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    apply(rows[i], scaled.data());
    result.set(i, scaled.data());
  }
  return result;
}

Matrix affine(Rows rows, const PackedRows& weights, std::span<const float> biases) {
  Matrix sums(rows.size(), weights.size());
  for (std::size_t i = 0; i < sums.rows; ++i) std::ranges::copy(biases, sums.row(i).begin());
  add_dot_products(rows, weights, 1, rows_of(sums));
  return sums;
}

double mean_squared_distance(const Table& table) {
  return Moments(without_outliers(table)).mean_squared_distance();
}

}  // namespace descry
