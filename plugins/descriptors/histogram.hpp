#pragma once

#include <algorithm>
#include <numeric>
#include <span>

namespace descry {

/// The bin of a value from 0 to 1. The outer bins take what lies beyond, and the first takes NaN.
inline int bin_of(float fraction, int bins) {
  const auto count = static_cast<float>(bins);
  return static_cast<int>(std::min(count - 1, std::max(0.F, fraction * count)));
}

/// Scales counts so that they add up to `total`, unless they are all zero.
inline void scale_to_sum(std::span<float> counts, double total = 1) {
  const double sum = std::accumulate(counts.begin(), counts.end(), 0.0);
  if (sum == 0) return;
  for (float& count : counts) count = static_cast<float>(count * total / sum);
}

}  // namespace descry
