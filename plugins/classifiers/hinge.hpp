#pragma once

#include "held_out.hpp"
#include "scaling.hpp"

namespace descry {

/// For each class, a weight for each feature, and a bias.
struct Planes {
  Matrix weights;
  std::vector<float> biases;

  Matrix scores(Rows rows) const { return affine(rows, PackedRows(weights), biases); }
};

/// A linear SVM for each class against the rest, from features that are centred and about 1 long.
std::pair<Planes, HeldOut> fit_hinge(const Matrix& features, double c, const Supervision& training);

}  // namespace descry
