#include "nystrom.hpp"

#include <fmt/core.h>

namespace descry {
namespace {

std::vector<const float*> draw_landmarks(const Training<Vector>& training, std::size_t count) {
  const Table table = Table::of(training);
  return table.subset(draw_evenly(all_indices(table.rows.size()), count, training)).rows;
}

}  // namespace

Nystrom::Nystrom(const Training<Vector>& training, const Scaling& scaling, float gamma,
                 std::size_t count)
    : Nystrom(draw_landmarks(training, count), scaling, gamma) {
  training.note(fmt::format(
      "there are more samples than exact_limit, so the kernel is approximated from {} landmarks",
      size()));
}

Nystrom::Nystrom(Rows landmarks, const Scaling& scaling, float gamma)
    : model_{scaling, std::make_shared<PackedRows>(scaling.packed(landmarks)), gamma},
      root_(factor_kernel(Triangle::distances(landmarks, scaling, *model_.basis),
                          all_indices(landmarks.size()), gamma, 1e-4)) {}

Matrix Nystrom::features(Rows rows) const {
  Matrix values = squared_distances(rows_of(model_.scaling(rows)), *model_.basis);
  to_gaussian(values.values, model_.gamma);
  root_.forward(values);
  return values;
}

KernelModel Nystrom::model(Matrix weights, std::vector<float> biases) const {
  root_.backward(weights);
  KernelModel result = model_;
  result.weights = PackedRows(weights);
  result.biases = std::move(biases);
  return result;
}

Cholesky factor_kernel(const Triangle& distances, const Indices& chosen, float gamma,
                       double ridge) {
  const auto fill = [&](std::size_t i, std::span<float> row) {
    const std::span<const float> source = distances.row(chosen[i]);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = source[chosen[j]];
    to_gaussian(row, gamma);
  };
  return {chosen.size(), fill, ridge};
}

}  // namespace descry
