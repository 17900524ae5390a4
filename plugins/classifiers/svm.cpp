#include <algorithm>
#include <optional>

#include <descry/parallel.hpp>

#include "hinge.hpp"
#include "nystrom.hpp"
#include "svm_solver.hpp"

namespace descry {
namespace {

/// Keeps only the rows that some class gives a weight: the classes share their support vectors.
KernelModel support_model(const Table& table, const Scaling& scaling, float gamma,
                          const Planes& planes) {
  const Matrix by_row = transposed(planes.weights);
  Matrix weights(0, by_row.columns);
  Indices support;
  for (std::uint32_t i = 0; i < by_row.rows; ++i) {
    if (std::ranges::all_of(by_row.row(i), [](float weight) { return weight == 0; })) continue;
    support.push_back(i);
    weights.append(by_row.row(i));
  }
  return {scaling, std::make_shared<PackedRows>(scaling.packed(table.subset(support).rows)), gamma,
          PackedRows(transposed(weights)), planes.biases};
}

struct Svm : KernelLimits {
  double c = 10;
  std::optional<double> gamma;

  Svm() : KernelLimits{.exact_limit = 12000, .landmarks = 2000} {}

  static void declare(Declaration<Svm>& stage) {
    stage.classifier("svm",
                     "An SVM with a Gaussian kernel for each class against the rest; the largest "
                     "decision value wins.");
    stage.parameter("c", &Svm::c, "Cost of a margin error.").between(1e-6, 1e6);
    stage
        .parameter("gamma", &Svm::gamma,
                   "The kernel is exp(-gamma d), where d is the squared distance. If left out, 2 "
                   "over the mean of d in training.")
        .above(0)
        .at_most(1e30);
    declare_limits(stage);
  }

  static std::vector<KernelModel> fit_siblings(const Many<Svm>& siblings,
                                               const Training<Vector>& training) {
    const Table table = Table::of(training);
    const Scaling scaling = Scaling::centring(table);
    const Novelty novelty(training);
    const auto share_kernel = [&](std::size_t a, std::size_t b) {
      return siblings[a]->gamma == siblings[b]->gamma &&
             siblings[a]->is_exact(training) == siblings[b]->is_exact(training);
    };
    std::vector<KernelModel> models(siblings.size());
    std::optional<Triangle> distances;
    for (const Indices& family : families(siblings.size(), share_kernel)) {
      const Svm& first = *siblings[family.front()];
      const float gamma = first.gamma_for(table);
      if (!first.is_exact(training)) {
        for (const std::uint32_t s : family) {
          models[s] = siblings[s]->fit_approximate(scaling, gamma, training, novelty);
        }
        continue;
      }
      if (!distances) {
        distances = Triangle::distances(table.rows, scaling, scaling.packed(table.rows));
      }
      const SvmSolver solver(*distances, gamma, training);
      for (const std::uint32_t s : family) {
        const auto [planes, held_out] = solver.fit(siblings[s]->c);
        models[s] = support_model(table, scaling, gamma, planes);
        models[s].confidence = {held_out, novelty};
      }
    }
    return models;
  }

  static auto apply_siblings(const Many<Svm>&, const Many<KernelModel>& models,
                             const Many<Vector>& inputs) {
    return predict_by_kernels(models, inputs, true);
  }

 private:
  float gamma_for(const Table& table) const {
    return static_cast<float>(gamma ? *gamma : 2 / std::max(mean_squared_distance(table), 1e-30));
  }

  /// A linear SVM on Nystrom's features, of which there are as many as memory allows.
  KernelModel fit_approximate(const Scaling& scaling, float kernel_gamma,
                              const Training<Vector>& whole, const Novelty& novelty) const {
    const std::size_t room = table_budget / sizeof(float) / whole.inputs.size();
    const std::size_t count = std::min<std::size_t>(landmarks, std::max<std::size_t>(room, 1000));
    const Training<Vector> training = within_budget(whole, count * sizeof(float));
    const Nystrom map(training, scaling, kernel_gamma, count);
    Matrix features = by_blocks(Table::of(training).rows, 384, map.size(),
                                [&](Rows rows) { return map.features(rows); });

    // Descent is far quicker on centred features.
    Scaling centring = Scaling::standard({rows_of(std::as_const(features)), features.columns});
    std::ranges::fill(centring.factor, 1);
    for (float* row : rows_of(features)) centring.apply(row, row);
    auto [planes, held_out] = fit_hinge(features, c, training);
    const std::vector<const float*> centre{centring.centre.data()};
    const std::vector<float*> biases{planes.biases.data()};
    add_dot_products(centre, PackedRows(planes.weights), -1, biases);

    KernelModel model = map.model(planes.weights, planes.biases);
    model.confidence = {held_out, novelty};
    return model;
  }
};

DESCRY_STAGE(Svm)

}  // namespace
}  // namespace descry
