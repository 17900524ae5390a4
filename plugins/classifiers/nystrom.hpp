#pragma once

#include "cholesky.hpp"
#include "kernel_model.hpp"

namespace descry {

/// The base of a kernel classifier, which approximates its kernel on a large training set.
struct KernelLimits {
  int exact_limit = 0, landmarks = 0;

  template <class S>
  static void declare_limits(Declaration<S>& stage) {
    stage
        .parameter("exact_limit", &KernelLimits::exact_limit,
                   "Most samples for which the kernel is exact. Memory grows with its square.")
        .between(0, 50000);
    stage
        .parameter("landmarks", &KernelLimits::landmarks,
                   "With more samples than that, the most samples that span the approximation.")
        .between(1, 20000);
  }
  bool is_exact(const Supervision& training) const {
    return std::cmp_less_equal(training.labels.size(), exact_limit);
  }
};

/// Nystrom's features, whose dot products approximate a Gaussian kernel: a row's kernel values at
/// some landmark samples, whitened by those of the landmarks themselves.
class Nystrom {
 public:
  /// Leaves a note that the kernel is approximated.
  Nystrom(const Training<Vector>& training, const Scaling& scaling, float gamma, std::size_t count);

  std::size_t size() const { return model_.basis->size(); }
  Matrix features(Rows rows) const;
  /// The model whose scores are the given linear functions of the features.
  KernelModel model(Matrix weights, std::vector<float> biases) const;

 private:
  Nystrom(Rows landmarks, const Scaling& scaling, float gamma);

  KernelModel model_;
  Cholesky root_;
};

/// The factor of the Gaussian kernel matrix of the `chosen` rows, which ascend, plus a ridge.
Cholesky factor_kernel(const Triangle& distances, const Indices& chosen, float gamma, double ridge);

}  // namespace descry
