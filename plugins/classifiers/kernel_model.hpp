#pragma once

#include <memory>

#include "confidence.hpp"

namespace descry {

/// Class scores that are weighted sums of Gaussians about the rows of a basis.
struct KernelModel {
  Scaling scaling;
  /// Scaled. Siblings share it.
  std::shared_ptr<PackedRows> basis = std::make_shared<PackedRows>();
  float gamma = 1;
  /// For each class, a weight for each row of the basis, and a bias.
  PackedRows weights;
  std::vector<float> biases;
  Confidence confidence;

  /// From squared distances to the basis.
  Matrix scores(Matrix distances) const;

  void fields(auto& archive) { archive(scaling, *basis, gamma, weights, biases, confidence); }
};

/// Models with one basis share the distances to it.
std::vector<std::vector<Prediction>> predict_by_kernels(const Many<KernelModel>& models,
                                                        const Many<Vector>& inputs,
                                                        bool with_decisions);

}  // namespace descry
