#include "mixture.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace descry {
namespace {

Matrix posteriors(const Mixture& mixture, const Matrix& points) {
  // Minus the log density is linear in a point's values, their squares and 1.
  const std::size_t columns = points.columns;
  Matrix factors(mixture.priors.size(), 2 * columns + 1), terms(points.rows, factors.columns);
  for (std::size_t c = 0; c < factors.rows; ++c) {
    double constant = -std::log(mixture.priors[c]);
    for (std::size_t k = 0; k < columns; ++k) {
      const float mean = mixture.means.row(c)[k], precision = mixture.precisions.row(c)[k];
      factors.row(c)[k] = -mean * precision * precision;
      factors.row(c)[columns + k] = precision * precision / 2;
      constant += mean * precision * mean * precision / 2 - std::log(precision);
    }
    factors.row(c).back() = static_cast<float>(constant);
  }
  for (std::size_t i = 0; i < points.rows; ++i) {
    const std::span<const float> point = points.row(i);
    const auto squares = std::ranges::copy(point, terms.row(i).begin()).out;
    *std::ranges::transform(point, squares, [](float value) { return value * value; }).out = 1;
  }
  Matrix costs = dot_products(rows_of(terms), PackedRows(factors));
  for (std::size_t i = 0; i < costs.rows; ++i) {
    const std::span<float> row = costs.row(i);
    const float least = std::ranges::min(row);
    for (float& cost : row) cost -= least;
    to_gaussian(row, 1);
    const float total = std::max(std::accumulate(row.begin(), row.end(), 0.F), 1.F);
    for (float& share : row) share /= total;
  }
  return costs;
}

/// Features often repeat exactly, and a component on such a spot must not shrink to a point.
std::vector<float> least_variances(const Matrix& points) {
  std::vector<float> variances(points.columns);
  for (const float* point : rows_of(points)) {
    for (std::size_t k = 0; k < points.columns; ++k)
      variances[k] += point[k] * point[k] / points.rows;
  }
  const float greatest = std::ranges::max(variances);
  for (float& variance : variances) {
    variance = greatest > 1e-20F ? 1e-2F * variance + 1e-5F * greatest : 1;
  }
  return variances;
}

}  // namespace

Mixture Mixture::fit(const Matrix& points, const Matrix& first_means) {
  const std::size_t count = first_means.rows;
  const std::vector<float> floors = least_variances(points);
  std::vector<Pooling::Share> all;
  all.reserve(points.rows);
  for (std::uint32_t i = 0; i < points.rows; ++i) all.push_back({i, 0, 1});

  // Narrow, round components make the first step that of k-means.
  Mixture mixture{std::vector(count, 1.F / count), first_means, Matrix(count, points.columns)};
  std::ranges::fill(mixture.precisions.values, 4 / std::sqrt(std::ranges::max(floors)));
  for (int round = 0; round < 15; ++round) {
    const Sums totals = mixture.sums(points, all, 1);
    for (std::size_t c = 0; c < count; ++c) {
      const float weight = std::max(totals.weights[c], 1e-3F);
      mixture.priors[c] = weight / static_cast<float>(points.rows);
      for (std::size_t k = 0; k < points.columns; ++k) {
        float& precision = mixture.precisions.row(c)[k];
        const float shift = totals.offsets.row(c)[k] / weight;
        const float spread = totals.squares.row(c)[k] / weight - shift * shift;
        mixture.means.row(c)[k] += shift / precision;
        precision = 1 / std::sqrt(std::max(spread / (precision * precision), floors[k]));
      }
    }
  }
  return mixture;
}

Mixture::Sums Mixture::sums(const Matrix& points, std::span<const Pooling::Share> shares,
                            std::size_t cells) const {
  const std::size_t count = priors.size(), columns = means.columns;
  Sums result{
      std::vector<float>(cells * count), {cells * count, columns}, {cells * count, columns}};
  const Matrix chances = posteriors(*this, points);
  for (const auto [row, cell, share] : shares) {
    const float* point = points.row(row).data();
    for (std::size_t c = 0; c < count; ++c) {
      if (chances.row(row)[c] < 1e-4F) continue;
      const float weight = share * chances.row(row)[c];
      const std::size_t at = cell * count + c;
      const float *mean = means.row(c).data(), *precision = precisions.row(c).data();
      float *offsets = result.offsets.row(at).data(), *squares = result.squares.row(at).data();
      result.weights[at] += weight;
      for (std::size_t k = 0; k < columns; ++k) {
        const float z = (point[k] - mean[k]) * precision[k];
        offsets[k] += weight * z;
        squares[k] += weight * z * z;
      }
    }
  }
  return result;
}

}  // namespace descry
