#pragma once

#include <descry/distances.hpp>

#include "pooling.hpp"

namespace descry {

/// A mixture of Gaussians with diagonal covariances.
struct Mixture {
  std::vector<float> priors;
  /// A row for each component. Precisions are 1 over the standard deviations.
  Matrix means, precisions;

  /// By expectation-maximisation on centred points, starting from the given means.
  static Mixture fit(const Matrix& points, const Matrix& first_means);

  /// A row for each cell and component, of sums over the points weighted by their posteriors.
  struct Sums {
    std::vector<float> weights;
    /// Of z and of z squared, where z is a point's offset from the mean in standard deviations.
    Matrix offsets, squares;
  };
  Sums sums(const Matrix& points, std::span<const Pooling::Share> shares, std::size_t cells) const;

  void fields(auto& archive) { archive(priors, means, precisions); }
};

}  // namespace descry
