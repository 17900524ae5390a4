#pragma once

#include <descry/stage.hpp>

// The two stages that a plan adds by itself, to give `pcr` its size.

namespace descry {

struct Resolution {
  static constexpr TypeName type{"resolution"};
  double metres = 0;

  void fields(auto& archive) { archive(metres); }
};

/// From a cloud to its `Resolution`.
Stage measure_resolution();
/// A learner whose state is the mean `Resolution` of its training set.
Stage mean_resolution();

}  // namespace descry
