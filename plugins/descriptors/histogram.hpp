#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace descry {

/// The bin of a value from 0 to 1. The outer bins take what lies beyond, and the first takes NaN.
inline int bin_of(float fraction, int bins) {
  const auto count = static_cast<float>(bins);
  return static_cast<int>(std::min(count - 1, std::max(0.F, fraction * count)));
}

/// Scales the values to the given sum, or to zeros if they have none.
inline void scale_to_sum(std::span<float> values, float sum = 1) {
  const float scale = sum / std::reduce(values.begin(), values.end());
  if (!std::isnormal(scale)) return void(std::ranges::fill(values, 0));
  for (float& value : values) value *= scale;
}

}  // namespace descry
