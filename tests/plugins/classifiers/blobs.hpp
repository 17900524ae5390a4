#pragma once

#include <numeric>

#include "support/stages.hpp"

namespace descry::test {

/// Classes that are unit Gaussians, with centres `spacing` along one axis each.
struct Blobs {
  std::vector<Vector> vectors;
  std::vector<int> labels;

  Blobs(int count, int classes, int columns, double spacing, std::uint64_t seed) {
    Random random(seed);
    for (int i = 0; i < count; ++i) {
      labels.push_back(i % classes);
      std::vector<float>& values = vectors.emplace_back().values;
      for (int k = 0; k < columns; ++k) {
        values.push_back(random.normal() + (k == i % classes ? spacing : 0));
      }
    }
  }
};

/// The answers to a whole batch.
inline std::vector<Prediction> predict(const Harness& fitted, const std::vector<Vector>& vectors) {
  const void* object = fitted.stage.object();
  const auto values =
      fitted.stage.type().apply({&object, 1}, {&fitted.state, 1}, detail::wrap(vectors));
  std::vector<Prediction> predictions;
  predictions.reserve(vectors.size());
  for (const Value& value : values[0]) predictions.push_back(value.as<Prediction>());
  return predictions;
}

/// The share of the predictions for which `holds(prediction, i)`, or the mean of what it gives.
double mean_of(const std::vector<Prediction>& predictions, const auto& holds) {
  double sum = 0;
  for (std::size_t i = 0; i < predictions.size(); ++i) sum += holds(predictions[i], i);
  return sum / static_cast<double>(predictions.size());
}

inline double accuracy(const std::vector<Prediction>& predictions, const std::vector<int>& labels) {
  return mean_of(predictions,
                 [&](const Prediction& p, std::size_t i) { return p.label == labels[i]; });
}

}  // namespace descry::test
