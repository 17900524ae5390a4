#pragma once

#include "cholesky.hpp"
#include "hinge.hpp"

namespace descry {

/// Trains exact SVMs on one kernel matrix, which serves every class, fold and C.
class SvmSolver {
 public:
  SvmSolver(const Triangle& distances, float gamma, const Supervision& training);

  /// The planes have a weight for each training row.
  std::pair<Planes, HeldOut> fit(double c) const;

 private:
  const Supervision& training_;
  std::vector<Split> splits_;
  Matrix kernel_;
};

}  // namespace descry
