#include "codebook.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "kmeans.hpp"

namespace descry {

FeatureSample Codebook::sample(const Training<LocalFeatures>& training) const {
  FeatureSample sample;
  for (const LocalFeatures* features : training.inputs) {
    if (sample.rows.empty()) sample.columns = features->matrix.columns;
    std::ranges::copy(checked_rows(*features, sample.columns), std::back_inserter(sample.rows));
  }
  if (sample.rows.empty() || sample.columns == 0) {
    throw Error(
        "no training sample has a local feature; choose more keypoints, or a larger radius for "
        "the descriptor");
  }
  Random(training.seed).shuffle(sample.rows);
  sample.rows.resize(std::min(sample.rows.size(), rows_wanted()));
  return sample;
}

Matrix learn_words(const FeatureSample& sample, int size, const Supervision& training) {
  Matrix words = kmeans(sample.rows, sample.columns, size, Random(training.seed).fork(1));
  if (std::cmp_less(words.rows, size)) {
    training.note(fmt::format(
        "there are fewer distinct local features than the {} words, so some words stay unused",
        size));
  }
  return words;
}

std::vector<const float*> checked_rows(const LocalFeatures& features, std::size_t columns) {
  if (features.matrix.rows > 0 && features.matrix.columns != columns) {
    throw Error(fmt::format("the local features have {} values each, but those in training have {}",
                            features.matrix.columns, columns));
  }
  return rows_of(features.matrix);
}

void to_unit_length(std::span<float> values) {
  double sum = 0;
  for (const double value : values) sum += value * value;
  if (sum == 0) return;
  const double scale = 1 / std::sqrt(sum);
  for (float& value : values) value = static_cast<float>(value * scale);
}

void take_signed_roots(std::span<float> values) {
  for (float& value : values) value = std::copysign(std::sqrt(std::abs(value)), value);
}

}  // namespace descry
