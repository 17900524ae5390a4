#include "svm_solver.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include <descry/parallel.hpp>

#include "smo_kernel.hpp"

namespace descry {
namespace {

/// One class against the rest.
class BinarySvm {
 public:
  BinarySvm(const Matrix& kernel, std::span<const int> labels, int label, double c)
      : kernel_(kernel), c_(c), signs_(kernel.columns) {
    for (std::size_t i = 0; i < labels.size(); ++i) signs_[i] = labels[i] == label ? 1 : -1;
    restart();
  }

  void restart() {
    for (auto* values : {&dual_.weights, &dual_.lower, &dual_.upper})
      values->assign(kernel_.rows, 0);
    dual_.residuals = signs_;
  }

  /// Adds rows to those it has learnt from, and gives whether it reached the optimum.
  bool learn(const Indices& rows) {
    for (const std::uint32_t i : rows)
      (signs_[i] > 0 ? dual_.upper : dual_.lower)[i] = signs_[i] * c_;
    return dual_.optimise(kernel_);
  }

  const std::vector<double>& weights() const { return dual_.weights; }
  /// The decision value of any row, less the bias.
  float sum(std::size_t row) const { return signs_[row] - dual_.residuals[row]; }

  /// The mean residual on the margin, or with no row there the middle of what the others allow.
  float bias() const {
    double total = 0, count = 0, above = -HUGE_VAL, below = HUGE_VAL;
    for (std::size_t i = 0; i < kernel_.rows; ++i) {
      const double weight = dual_.weights[i], residual = dual_.residuals[i];
      const bool may_rise = weight<dual_.upper[i], may_fall = weight> dual_.lower[i];
      if (may_rise && may_fall) total += residual, ++count;
      if (may_rise) above = std::max(above, residual);
      if (may_fall) below = std::min(below, residual);
    }
    if (count > 0) return static_cast<float>(total / count);
    return static_cast<float>(std::isinf(below) ? above : (above + below) / 2);  // One class.
  }

 private:
  const Matrix& kernel_;
  double c_;
  std::vector<float> signs_;
  SvmDual dual_;
};

}  // namespace

SvmSolver::SvmSolver(const Triangle& distances, float gamma, const Supervision& training)
    : training_(training), splits_(inner_splits(training, 200)) {
  constexpr std::size_t band = SvmDual::padding;
  const std::size_t count = distances.size();
  kernel_ = Matrix(count, (count + band - 1) / band * band);
  parallel_blocks(count, 8 * band, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = 0; first < count; first += band) {
      for (std::size_t i = begin; i < end; ++i) {
        for (std::size_t j = first; j < std::min(count, first + band); ++j) {
          kernel_.row(i)[j] = distances.at(i, j);
        }
      }
    }
    for (std::size_t i = begin; i < end; ++i) to_gaussian(kernel_.row(i), gamma);
  });
}

std::pair<Planes, HeldOut> SvmSolver::fit(double c) const {
  const std::size_t classes = training_.class_count;
  const Indices all = all_indices(kernel_.rows);
  Planes planes{Matrix(classes, all.size()), std::vector<float>(classes)};
  std::vector<Matrix> scores(splits_.size());
  for (std::size_t s = 0; s < scores.size(); ++s) scores[s] = {splits_[s].held.size(), classes};
  std::atomic<bool> stopped_short = false;
  parallel_each(classes, [&](std::size_t label) {
    BinarySvm svm(kernel_, training_.labels, static_cast<int>(label), c);
    for (std::size_t s = 0; s < splits_.size(); ++s) {
      svm.restart();
      svm.learn(splits_[s].kept);
      const float bias = svm.bias();
      for (std::size_t i = 0; const std::uint32_t row : splits_[s].held) {
        scores[s].row(i++)[label] = svm.sum(row) + bias;
      }
    }
    if (!svm.learn(all)) stopped_short = true;
    std::ranges::copy(svm.weights(), planes.weights.row(label).begin());
    planes.biases[label] = svm.bias();
  });
  if (stopped_short) training_.note("training stopped short of the optimum; try a smaller c");
  HeldOut held_out;
  for (std::size_t s = 0; s < scores.size(); ++s)
    held_out.add(scores[s], splits_[s].held, training_);
  return {std::move(planes), std::move(held_out)};
}

}  // namespace descry
