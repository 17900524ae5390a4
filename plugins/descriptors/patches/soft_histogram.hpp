#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include <descry/features.hpp>

namespace descry {

/// Where a vote falls in a joint histogram. Along each axis it is shared between the two nearest
/// bins, so that a small move makes a small change.
class SoftPlace {
 public:
  static constexpr int most_axes = 6;

  SoftPlace() { bins_[0] = 0, shares_[0] = 1; }  // NOLINT: the rest is written before it is read.

  /// Adds an axis that runs from 0 to 1. The outer bins take what lies beyond.
  SoftPlace& along(float fraction, int bins) {
    if (bins == 1) return *this;
    const auto count = static_cast<float>(bins);
    const float place = std::min(count - 1, std::max(0.F, fraction * count - 0.5F));
    const int lower = std::min(static_cast<int>(place), bins - 2);
    return split(bins, lower, lower + 1, place - static_cast<float>(lower));
  }
  /// Adds an axis that repeats with a period of 1.
  SoftPlace& around(float fraction, int bins) {
    if (bins == 1) return *this;
    const float place = (fraction - std::floor(fraction)) * static_cast<float>(bins);
    const int lower = std::min(static_cast<int>(place), bins - 1);
    return split(bins, lower, lower + 1 == bins ? 0 : lower + 1, place - static_cast<float>(lower));
  }

  void vote(std::span<float> counts) const {
    for (int i = 0; i < count_; ++i) counts[bins_[i]] += shares_[i];
  }
  /// Each bin holds a sum for each of the channels.
  void vote(std::span<float> sums, std::span<const float> channels, float weight) const {
    for (int i = 0; i < count_; ++i) {
      float* bin = &sums[bins_[i] * channels.size()];
      const float share = weight * shares_[i];
      for (std::size_t k = 0; k < channels.size(); ++k) bin[k] += share * channels[k];
    }
  }

 private:
  SoftPlace& split(int bins, int lower, int upper, float upper_share) {
    for (int i = 0; i < count_; ++i) {
      bins_[count_ + i] = bins_[i] * bins + upper;
      bins_[i] = bins_[i] * bins + lower;
      shares_[count_ + i] = shares_[i] * upper_share;
      shares_[i] *= 1 - upper_share;
    }
    count_ *= 2;
    return *this;
  }

  int count_ = 1;
  std::array<int, 1 << most_axes> bins_;
  std::array<float, 1 << most_axes> shares_;
};

/// The square root of each bin's share of the votes. Euclidean distances between such vectors are
/// Hellinger distances, in which a small part counts beside a large one.
inline Vector roots_of_shares(std::vector<float> sums, float votes) {
  for (float& sum : sums) sum = std::sqrt(sum / votes);
  return {std::move(sums)};
}

}  // namespace descry
