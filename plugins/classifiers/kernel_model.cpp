#include "kernel_model.hpp"

#include <algorithm>

namespace descry {

Matrix KernelModel::scores(Matrix distances) const {
  to_gaussian(distances.values, gamma);
  return affine(rows_of(distances), weights, biases);
}

std::vector<std::vector<Prediction>> predict_by_kernels(const Many<KernelModel>& models,
                                                        const Many<Vector>& inputs,
                                                        bool with_decisions) {
  const auto share_distances = [&](std::size_t a, std::size_t b) {
    return models[a]->scaling == models[b]->scaling &&
           (models[a]->basis == models[b]->basis || *models[a]->basis == *models[b]->basis);
  };
  std::vector<std::vector<Prediction>> results(models.size());
  for (const Indices& family : families(models.size(), share_distances)) {
    const KernelModel& first = *models[family.front()];
    for_chunks(first.confidence.table(inputs).rows, [&](Rows rows) {
      const Matrix distances = squared_distances(rows_of(first.scaling(rows)), *first.basis);
      for (const std::uint32_t m : family) {
        const Matrix scores = models[m]->scores(distances);
        for (std::size_t i = 0;
             Prediction & each : models[m]->confidence.predictions(scores, rows)) {
          const std::span<const float> row = scores.row(i++);
          if (with_decisions) each.decisions.assign(row.begin(), row.end());
          results[m].push_back(std::move(each));
        }
      }
    });
  }
  return results;
}

}  // namespace descry
