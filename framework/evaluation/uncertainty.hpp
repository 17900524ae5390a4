#pragma once

#include <array>
#include <span>

#include "evaluation/metrics.hpp"

namespace descry {

/// How sure one variant's score is.
struct Uncertainty {
  /// The 95% interval.
  std::array<double, 2> interval{};
  /// For the difference from the best variant, corrected for the number of comparisons.
  double p_value = 1;

  bool is_tied_with_best() const { return p_value >= 0.05; }
};

/// Resamples objects, since the views of one are far from independent. Every variant is scored on
/// the same resamples, which pairs the test. `object_of` numbers each sample's object.
std::vector<Uncertainty> resample(const std::vector<std::span<const Outcome>>& variants,
                                  std::size_t best, const std::vector<int>& object_of,
                                  std::size_t classes, const std::string& metric,
                                  std::uint64_t seed);

}  // namespace descry
