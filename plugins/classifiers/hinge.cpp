#include "hinge.hpp"

#include <algorithm>
#include <limits>

#include <Eigen/Core>

#include <descry/parallel.hpp>

namespace descry {
namespace {

/// One class's SVM, by dual coordinate descent with shrinking (Hsieh et al., ICML 2008).
class DualDescent {
 public:
  DualDescent(const Matrix& features, float c, int label, const Supervision& training)
      : features_(features),
        labels_(training.labels),
        label_(label),
        c_(c),
        random_(Random(training.seed).fork(label)) {
    restart();
  }

  void restart() {
    alphas_.assign(features_.rows, 0);
    weights_.setZero(features_.columns);
    bias_ = 0;
  }

  /// Goes on from the present solution, whose rows must be among the `chosen`.
  void run(const Indices& chosen, Planes& planes) {
    constexpr float tolerance = 0.1F, infinity = std::numeric_limits<float>::infinity();
    constexpr Slopes keep_all{-infinity, infinity};
    Indices active = chosen;
    Slopes bounds = keep_all;
    for (std::size_t visits = 0; visits < 6 * chosen.size() + 200'000;) {
      visits += active.size() + 1;
      const Slopes seen = sweep(active, bounds);
      bounds = {seen.low < 0 ? seen.low : -infinity, seen.high > 0 ? seen.high : infinity};
      if (seen.high - seen.low >= tolerance) continue;
      if (active.size() == chosen.size()) break;
      active = chosen, bounds = keep_all;
    }
    std::ranges::copy(weights_, planes.weights.row(label_).begin());
    planes.biases[label_] = bias_;
  }

 private:
  struct Slopes {
    float low = 0, high = 0;
  };

  /// Improves each active row's alpha, and drops those that a slope beyond `bounds` holds at 0 or
  /// C.
  Slopes sweep(Indices& active, Slopes bounds) {
    random_.shuffle(active);
    Slopes seen;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < active.size(); ++at) {
      const float* coming = features_.row(active[std::min(at + 4, active.size() - 1)]).data();
      for (std::size_t k = 0; k < std::min<std::size_t>(features_.columns, 128); k += 16) {
        __builtin_prefetch(coming + k);
      }
      const std::uint32_t i = active[at];
      const Eigen::Map<const Eigen::VectorXf> row(features_.row(i).data(), features_.columns);
      const float sign = labels_[i] == label_ ? 1 : -1, alpha = alphas_[i];
      const float slope = sign * (weights_.dot(row) + bias_) - 1;
      if ((alpha == 0 && slope > bounds.high) || (alpha == c_ && slope < bounds.low)) continue;
      active[kept++] = i;
      if ((alpha == 0 && slope >= 0) || (alpha == c_ && slope <= 0)) continue;
      seen = {std::min(seen.low, slope), std::max(seen.high, slope)};
      alphas_[i] = std::clamp(alpha - slope / (row.squaredNorm() + 1), 0.F, c_);
      weights_ += (alphas_[i] - alpha) * sign * row;
      bias_ += (alphas_[i] - alpha) * sign;
    }
    active.resize(kept);
    return seen;
  }

  const Matrix& features_;
  std::span<const int> labels_;
  int label_;
  float c_;
  Random random_;
  std::vector<float> alphas_;
  Eigen::VectorXf weights_;
  /// The weight of a further feature that is always 1.
  float bias_ = 0;
};

}  // namespace

std::pair<Planes, HeldOut> fit_hinge(const Matrix& features, double c,
                                     const Supervision& training) {
  const std::vector<Split> splits = inner_splits(training, 200);
  Planes whole{Matrix(training.class_count, features.columns),
               std::vector<float>(training.class_count)};
  std::vector<Planes> parts(splits.size(), whole);
  parallel_each(training.class_count, [&](std::size_t label) {
    DualDescent descent(features, static_cast<float>(c), static_cast<int>(label), training);
    for (std::size_t s = 0; s < splits.size(); ++s) {
      descent.restart();
      descent.run(splits[s].kept, parts[s]);
    }
    descent.run(all_indices(features.rows), whole);
  });
  HeldOut held_out;
  for (std::size_t s = 0; s < splits.size(); ++s) {
    const Indices& held = splits[s].held;
    held_out.add(parts[s].scores(gathered(rows_of(features), held)), held, training);
  }
  return {whole, held_out};
}

}  // namespace descry
