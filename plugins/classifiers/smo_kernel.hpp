#pragma once

#include <descry/features.hpp>

namespace descry {

/// The dual of a two-class SVM, solved by sequential minimal optimisation with LIBSVM's choice of
/// pairs and its stopping rule (Fan et al., JMLR 2005).
struct SvmDual {
  /// The kernel matrix has ones on its diagonal, and its rows are padded to a multiple of this.
  static constexpr std::size_t padding = 16;

  /// For each row, its signed alpha and that weight's bounds. Bounds of 0 leave the row out.
  std::vector<double> weights, lower, upper;
  /// For each row and the padding, the class's sign less the weighted sum of kernel values.
  std::vector<float> residuals;

  /// Goes on from the present weights. Gives false if it stopped short of the optimum.
  bool optimise(const Matrix& kernel);
};

}  // namespace descry
