#include "bins.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include <descry/parallel.hpp>

namespace descry {
namespace {

/// Between two values, and below the higher even where no float lies between them.
float between(float low, float high) {
  const float middle = std::midpoint(low, high);
  return middle < high ? middle : low;
}

void place_edges(std::vector<float> values, std::span<float> edges) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  std::ranges::fill(edges, std::numeric_limits<float>::infinity());
  const std::size_t used = std::min(values.size(), edges.size());
  for (std::size_t bin = 1; bin < used; ++bin) {
    const std::size_t first = bin * values.size() / used;
    edges[bin - 1] = between(values[first - 1], values[first]);
  }
}

std::uint8_t bin_of(float value, const float* edges) {
  std::size_t bin = 0;
  for (std::size_t step = Bins::count / 2; step > 0; step /= 2) {
    bin += step * static_cast<std::size_t>(value > edges[bin + step - 1]);
  }
  return bin;
}

}  // namespace

Bins::Bins(const Table& table, std::uint64_t seed)
    : rows_(table.rows.size()), bins_(rows_ * table.columns), edges_(table.columns, count) {
  const Table sample = table.subset(Random(seed).choose(2048, rows_));
  parallel_blocks(table.columns, 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; ++k) {
      std::vector<float> values;
      values.reserve(sample.rows.size());
      for (const float* row : sample.rows) values.push_back(row[k]);
      place_edges(std::move(values), edges_.row(k));
    }
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t k = begin; k < end; ++k) {
        bins_[k * rows_ + i] = bin_of(table.rows[i][k], edges_.row(k).data());
      }
    }
  });
}

float Bins::threshold(std::size_t k, int low, int high) const {
  return between(edges_.row(k)[low], edges_.row(k)[high - 1]);
}

}  // namespace descry
