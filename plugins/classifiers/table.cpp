#include "table.hpp"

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

Table Table::of(const Training<Vector>& training) {
  if (training.inputs.empty() || training.inputs.front()->values.empty()) {
    throw Error("there is nothing to learn from: it takes a sample with at least one value");
  }
  return of(training.inputs, training.inputs.front()->values.size());
}

Table Table::of(const Many<Vector>& vectors, std::size_t columns) {
  Table table{{}, columns};
  for (const Vector* vector : vectors) {
    if (vector->values.size() != columns) {
      throw Error(fmt::format("the vector has {} values, but those in training have {}",
                              vector->values.size(), columns));
    }
    table.rows.push_back(vector->values.data());
  }
  return table;
}

Table Table::subset(std::span<const std::uint32_t> indices) const {
  return {gathered(rows, indices), columns};
}

Indices all_indices(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<Indices> families(std::size_t count,
                              const std::function<bool(std::size_t, std::size_t)>& are_alike) {
  std::vector<Indices> groups;
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto found =
        std::ranges::find_if(groups, [&](const Indices& group) { return are_alike(group[0], i); });
    (found == groups.end() ? groups.emplace_back() : *found).push_back(i);
  }
  return groups;
}

void for_chunks(Rows rows, const std::function<void(Rows)>& work) {
  constexpr std::size_t chunk = 768;
  for (std::size_t first = 0; first < rows.size(); first += chunk) {
    work(rows.subspan(first, std::min(chunk, rows.size() - first)));
  }
}

Matrix by_chunks(Rows rows, const std::function<Matrix(Rows)>& work) {
  Matrix result;
  for_chunks(rows, [&](Rows chunk) {
    const Matrix part = work(chunk);
    result.values.reserve(rows.size() * part.columns);
    for (std::size_t i = 0; i < part.rows; ++i) result.append(part.row(i));
  });
  return result;
}

Indices draw_evenly(Indices candidates, std::size_t count, const Supervision& training) {
  if (candidates.size() <= count) return candidates;
  Random(training.seed).shuffle(candidates);
  std::vector<int> drawn(training.class_count), turn(training.labels.size());
  for (const std::uint32_t row : candidates) turn[row] = drawn[training.labels[row]]++;
  std::ranges::stable_sort(candidates, {}, [&](std::uint32_t row) { return turn[row]; });
  candidates.resize(count);
  std::ranges::sort(candidates);
  return candidates;
}

Training<Vector> within_budget(const Training<Vector>& training, std::size_t row_bytes) {
  const std::size_t room = std::max<std::size_t>(table_budget / row_bytes, training.class_count);
  if (training.inputs.size() <= room) return training;
  training.note(
      fmt::format("to bound its memory, it learns from a random {} of the samples", room));
  const Indices kept = draw_evenly(all_indices(training.inputs.size()), room, training);
  Training<Vector> part = training;
  part.inputs = gathered(training.inputs, kept);
  part.labels = gathered(training.labels, kept);
  part.groups = gathered(training.groups, kept);
  part.folds = gathered(training.folds, kept);
  return part;
}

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
