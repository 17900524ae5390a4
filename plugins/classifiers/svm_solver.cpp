#include "svm_solver.hpp"

#include <descry/parallel.hpp>

#include "nystrom.hpp"

namespace descry {

SvmSolver::SvmSolver(const Triangle& distances, float gamma, const Supervision& training)
    : distances_(distances),
      gamma_(gamma),
      training_(training),
      splits_(inner_splits(training, 50)) {
  [[maybe_unused]] static const bool is_quiet =
      (svm_set_print_string_function([](const char*) {}), true);
  // A precomputed row is its number from 1, its kernel values, and an end mark.
  const Indices all = all_indices(distances.size());
  nodes_.reserve(all.size() * (all.size() + 2));
  for (const std::uint32_t i : all) {
    nodes_.push_back({0, i + 1.0});
    for (int j = 0; const float value : kernel_between(distances, {i}, all, gamma).values) {
      nodes_.push_back({++j, value});
    }
    nodes_.push_back({-1, 0});
  }
}

std::pair<Planes, HeldOut> SvmSolver::fit(double c) const {
  const Indices all = all_indices(distances_.size());
  HeldOut held_out;
  for (const auto& [kept, held] : splits_) {
    const Planes planes = solve(kept, c);
    const Matrix kernel = kernel_between(distances_, held, all, gamma_);
    held_out.add(planes.scores(rows_of(kernel)), held, training_);
  }
  return {solve(all, c), held_out};
}

Planes SvmSolver::solve(const Indices& chosen, double c) const {
  const std::size_t count = distances_.size();
  Planes planes{Matrix(training_.class_count, count), std::vector<float>(training_.class_count, 1)};
  if (training_.class_count == 1) return planes;
  std::vector<svm_node*> rows;
  for (const std::size_t i : chosen)
    rows.push_back(const_cast<svm_node*>(&nodes_[i * (count + 2)]));
  const svm_parameter settings{.svm_type = C_SVC,
                               .kernel_type = PRECOMPUTED,
                               .cache_size = 20,
                               .eps = 1e-3,
                               .C = c,
                               .shrinking = 1};
  parallel_each(training_.class_count, [&](std::size_t label) {
    std::vector<double> signs;
    for (const std::uint32_t i : chosen) {
      signs.push_back(std::cmp_equal(training_.labels[i], label) ? 1 : -1);
    }
    const svm_problem problem{static_cast<int>(rows.size()), signs.data(), rows.data()};
    svm_model* model = svm_train(&problem, &settings);
    for (int s = 0; s < model->l; ++s) {
      planes.weights.row(label)[chosen[model->sv_indices[s] - 1]] = model->sv_coef[0][s];
    }
    planes.biases[label] = -model->rho[0];
    svm_free_and_destroy_model(&model);
  });
  return planes;
}

}  // namespace descry
