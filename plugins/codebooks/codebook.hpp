#pragma once

#include <string>

#include <descry/distances.hpp>
#include <descry/plugin.hpp>

namespace descry {

/// Rows drawn from the training samples' local features, in random order.
struct FeatureSample {
  std::vector<const float*> rows;
  std::size_t columns = 0;
};

/// The base of a stage that learns from a sample of local features.
struct Codebook {
  int rows = 20000;

  template <class S>
  static void declare_rows(Declaration<S>& stage) {
    stage.parameter("rows", &Codebook::rows, "Most local features to learn from.").between(1, 1e6);
  }
  std::size_t rows_wanted() const { return rows; }
  /// Has at least one row.
  FeatureSample sample(const Training<LocalFeatures>& training) const;
};

/// Up to `size` k-means centres, with a note if the sample allows only fewer.
Matrix learn_words(const FeatureSample& sample, int size, const Supervision& training);

/// The rows of `features`, which must have the length that the stage was trained on.
std::vector<const float*> checked_rows(const LocalFeatures& features, std::size_t columns);

/// Scales to length 1, unless all values are zero.
void to_unit_length(std::span<float> values);
void take_signed_roots(std::span<float> values);

}  // namespace descry
