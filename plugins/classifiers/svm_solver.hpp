#pragma once

#include <svm.h>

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
  Planes solve(const Indices& chosen, double c) const;

  const Triangle& distances_;
  float gamma_;
  const Supervision& training_;
  std::vector<Split> splits_;
  std::vector<svm_node> nodes_;
};

}  // namespace descry
