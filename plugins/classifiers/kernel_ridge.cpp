#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "nystrom.hpp"

namespace descry {
namespace {

/// A row for each class, with 1 for each of the `rows` that is of that class.
Matrix class_indicators(const Indices& rows, const Supervision& training) {
  Matrix targets(training.class_count, rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) targets.row(training.labels[rows[i]])[i] = 1;
  return targets;
}

/// The Gaussian kernel between each of `rows` and each of `columns`.
Matrix kernel_between(const Triangle& distances, const Indices& rows, const Indices& columns,
                      float gamma) {
  Matrix kernel(rows.size(), columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      kernel.row(i)[j] = distances.at(rows[i], columns[j]);
    }
  }
  to_gaussian(kernel.values, gamma);
  return kernel;
}

/// Least squares from Nystrom's features to class indicators, summed a chunk of rows at a time.
class NormalEquations {
 public:
  NormalEquations(const Nystrom& map, const Training<Vector>& training)
      : map_(map),
        training_(training),
        gram_(map.size()),
        sums_(training.class_count, map.size()) {}

  void add(const Indices& rows) {
    std::size_t next = 0;
    for_chunks(Table::of(training_).subset(rows).rows, [&](Rows chunk) {
      const Matrix features = map_.features(chunk);
      gram_.add_products(transposed(features));
      for (std::size_t i = 0; i < chunk.size(); ++i) {
        const std::span<float> sum = sums_.row(training_.labels[rows[next++]]);
        std::ranges::transform(sum, features.row(i), sum.begin(), std::plus());
      }
    });
  }

  Cholesky factor(double ridge) const {
    const auto fill = [&](std::size_t i, std::span<float> row) {
      std::copy_n(gram_.row(i).begin(), row.size(), row.begin());
    };
    return {gram_.size(), fill, ridge};
  }
  const Matrix& sums() const { return sums_; }

 private:
  const Nystrom& map_;
  const Training<Vector>& training_;
  Triangle gram_;
  Matrix sums_;
};

struct KernelRidge : KernelLimits {
  double gamma = 1, ridge = 0.01, balance = 0.25;
  std::vector<double> weights;

  KernelRidge() : KernelLimits{.exact_limit = 12000, .landmarks = 4000} {}

  static void declare(Declaration<KernelRidge>& stage) {
    stage.classifier("kernel_ridge",
                     "Kernel ridge regression with a Gaussian kernel in which each block of the "
                     "vector counts the same, whatever its length and units.");
    stage
        .parameter("gamma", &KernelRidge::gamma,
                   "The kernel is exp(-gamma d), where d is the weighted mean over the blocks of "
                   "the squared distance divided by its mean in training.")
        .between(1e-6, 1e6);
    stage.parameter("ridge", &KernelRidge::ridge, "Larger values give a smoother fit.")
        .between(1e-6, 1e6);
    stage
        .parameter("balance", &KernelRidge::balance,
                   "How far rare classes are favoured: a class's scores are multiplied by its "
                   "share of the samples to the power of minus this.")
        .between(0, 1);
    stage.parameter("weights", &KernelRidge::weights, "One for each block; equal if left out.")
        .between(0, 1e6);
    declare_limits(stage);
  }

  void validate() const {
    if (!weights.empty() && std::ranges::max(weights) == 0) throw Error("a weight must be above 0");
  }

  static std::vector<KernelModel> fit_siblings(const Many<KernelRidge>& siblings,
                                               const Training<Vector>& training) {
    const Table table = Table::of(training);
    const Novelty novelty(training);
    const auto share_distances = [&](std::size_t a, std::size_t b) {
      return siblings[a]->weights == siblings[b]->weights &&
             siblings[a]->is_exact(training) == siblings[b]->is_exact(training);
    };
    std::vector<KernelModel> models(siblings.size());
    for (const Indices& family : families(siblings.size(), share_distances)) {
      const KernelRidge& first = *siblings[family.front()];
      const Scaling scaling = Scaling::balanced(table, training.inputs[0]->blocks, first.weights);
      if (first.is_exact(training)) {
        const auto basis = std::make_shared<PackedRows>(scaling.packed(table.rows));
        const Triangle distances = Triangle::distances(table.rows, scaling, *basis);
        for (const std::uint32_t s : family) {
          models[s] = siblings[s]->fit_exact({scaling, basis}, distances, training, novelty);
        }
      } else {
        for (const std::uint32_t s : family) {
          models[s] = siblings[s]->fit_approximate(scaling, training, novelty);
        }
      }
    }
    return models;
  }

  static auto apply_siblings(const Many<KernelRidge>&, const Many<KernelModel>& models,
                             const Many<Vector>& inputs) {
    return predict_by_kernels(models, inputs, false);
  }

 private:
  KernelModel fit_exact(KernelModel model, const Triangle& distances, const Supervision& training,
                        const Novelty& novelty) const {
    model.gamma = static_cast<float>(gamma);
    const auto weights_from = [&](const Indices& rows) {
      return solved(factor_kernel(distances, rows, model.gamma, ridge),
                    class_indicators(rows, training), training);
    };
    HeldOut held_out;
    for (const auto& [kept, held] : inner_splits(training, 400)) {
      const PackedRows fitted(weights_from(kept));
      const Matrix kernel = kernel_between(distances, held, kept, model.gamma);
      held_out.add(dot_products(rows_of(kernel), fitted), held, training);
    }
    model.weights = PackedRows(weights_from(all_indices(distances.size())));
    model.biases.resize(training.class_count);
    model.confidence = {held_out, novelty};
    return model;
  }

  KernelModel fit_approximate(const Scaling& scaling, const Training<Vector>& training,
                              const Novelty& novelty) const {
    const Nystrom map(training, scaling, static_cast<float>(gamma), landmarks);
    NormalEquations equations(map, training);
    const auto fitted = [&] { return solved(equations.factor(ridge), equations.sums(), training); };
    // One fold is summed last, so that scoring it first costs no second pass.
    Indices rest = all_indices(training.inputs.size());
    HeldOut held_out;
    for (const auto& [kept, held] : inner_splits(training, 1)) {
      equations.add(kept);
      const Matrix features = map.features(Table::of(training).subset(held).rows);
      held_out.add(dot_products(rows_of(features), PackedRows(fitted())), held, training);
      std::erase_if(rest,
                    [&, &summed = kept](auto i) { return std::ranges::binary_search(summed, i); });
    }
    equations.add(rest);
    KernelModel model = map.model(fitted(), std::vector<float>(training.class_count));
    model.confidence = {held_out, novelty};
    return model;
  }

  Matrix solved(const Cholesky& factor, const Matrix& targets, const Supervision& training) const {
    if (factor.ridge() > ridge) {
      training.note(fmt::format("round-off made it raise ridge to {:g}", factor.ridge()));
    }
    Matrix solution = factor.solve(targets);
    std::vector<double> sizes(training.class_count);  // Relative to the mean size.
    for (const int label : training.labels)
      sizes[label] += 1.0 * sizes.size() / training.labels.size();
    for (std::size_t c = 0; c < sizes.size(); ++c) {
      const auto favour = static_cast<float>(std::pow(sizes[c], -balance));
      for (float& weight : solution.row(c)) weight *= favour;
    }
    return solution;
  }
};

DESCRY_STAGE(KernelRidge)

}  // namespace
}  // namespace descry
