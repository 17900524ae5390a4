#include "hinge.hpp"

#include <algorithm>
#include <limits>

#include <Eigen/Core>

#include <descry/parallel.hpp>

namespace descry {
namespace {

/// Dual coordinate descent with shrinking (Hsieh et al., ICML 2008). Gives the bias.
float descend(const Matrix& features, const Indices& chosen, std::span<const float> curvatures,
              std::span<const float> signs, float c, Random random, std::span<float> plane) {
  constexpr float tolerance = 0.1F, infinity = std::numeric_limits<float>::infinity();
  Eigen::Map<Eigen::VectorXf> weights(plane.data(), plane.size());
  float bias = 0, drop_above = infinity, drop_below = -infinity;
  std::vector<float> alphas(features.rows);
  Indices active = chosen;
  for (std::size_t visits = 0; visits < 30 * chosen.size() + 100'000;) {
    visits += active.size() + 1;
    random.shuffle(active);
    float highest = 0, lowest = 0;
    std::size_t kept = 0;
    for (const std::uint32_t i : active) {
      const Eigen::Map<const Eigen::VectorXf> row(features.row(i).data(), plane.size());
      const float slope = signs[i] * (weights.dot(row) + bias) - 1, alpha = alphas[i];
      if ((alpha == 0 && slope > drop_above) || (alpha == c && slope < drop_below)) continue;
      active[kept++] = i;
      alphas[i] = std::clamp(alpha - slope / curvatures[i], 0.F, c);
      if (alphas[i] == alpha) continue;
      highest = std::max(highest, slope), lowest = std::min(lowest, slope);
      weights += (alphas[i] - alpha) * signs[i] * row;
      bias += (alphas[i] - alpha) * signs[i];
    }
    active.resize(kept);
    const bool has_settled = highest - lowest < tolerance;
    if (has_settled && kept == chosen.size()) break;
    if (has_settled) active = chosen;
    drop_above = has_settled || highest == 0 ? infinity : highest;
    drop_below = has_settled || lowest == 0 ? -infinity : lowest;
  }
  return bias;
}

Planes fit_planes(const Matrix& features, const Indices& chosen, double c,
                  const Supervision& training) {
  std::vector<float> curvatures(features.rows);
  for (const std::uint32_t i : chosen) {
    const Eigen::Map<const Eigen::VectorXf> row(features.row(i).data(), features.columns);
    curvatures[i] = row.squaredNorm() + 1;  // The bias is the weight of a feature that is always 1.
  }
  Planes planes{Matrix(training.class_count, features.columns),
                std::vector<float>(training.class_count)};
  parallel_each(training.class_count, [&](std::size_t label) {
    std::vector<float> signs;
    for (const int other : training.labels) signs.push_back(std::cmp_equal(other, label) ? 1 : -1);
    planes.biases[label] = descend(features, chosen, curvatures, signs, static_cast<float>(c),
                                   Random(training.seed).fork(label), planes.weights.row(label));
  });
  return planes;
}

}  // namespace

std::pair<Planes, HeldOut> fit_hinge(const Matrix& features, double c,
                                     const Supervision& training) {
  HeldOut held_out;
  for (const auto& [kept, held] : inner_splits(training, 200)) {
    const Planes planes = fit_planes(features, kept, c, training);
    held_out.add(planes.scores(gathered(rows_of(features), held)), held, training);
  }
  return {fit_planes(features, all_indices(features.rows), c, training), held_out};
}

}  // namespace descry
