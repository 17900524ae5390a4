#pragma once

#include <svm.h>

#include <vector>

#include <descry/features.hpp>

namespace descry::test {

/// The decision values of LIBSVM called plainly, one class against the rest: a row for each query.
inline Matrix libsvm_decisions(const std::vector<Vector>& vectors, const std::vector<int>& labels,
                               int classes, double c, double gamma,
                               const std::vector<Vector>& queries) {
  const auto sparse = [](const std::vector<Vector>& dense) {
    std::vector<std::vector<svm_node>> rows;
    for (const Vector& vector : dense) {
      std::vector<svm_node>& row = rows.emplace_back();
      for (int k = 1; const float value : vector.values) {
        if (value != 0) row.push_back({k, value});
        ++k;
      }
      row.push_back({-1, 0});
    }
    return rows;
  };
  auto rows = sparse(vectors), query_rows = sparse(queries);
  std::vector<svm_node*> starts(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) starts[i] = rows[i].data();
  svm_set_print_string_function([](const char*) {});
  const svm_parameter settings{.svm_type = C_SVC,
                               .kernel_type = RBF,
                               .gamma = gamma,
                               .cache_size = 100,
                               .eps = 1e-3,
                               .C = c,
                               .shrinking = 1};
  Matrix decisions(queries.size(), classes);
  for (int k = 0; k < classes; ++k) {
    std::vector<double> signs(labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) signs[i] = labels[i] == k ? 1 : -1;
    const svm_problem problem{static_cast<int>(rows.size()), signs.data(), starts.data()};
    svm_model* model = svm_train(&problem, &settings);
    for (std::size_t i = 0; i < queries.size(); ++i) {
      double decision = 0;
      svm_predict_values(model, query_rows[i].data(), &decision);
      decisions.row(i)[k] = static_cast<float>(decision);
    }
    svm_free_and_destroy_model(&model);
  }
  return decisions;
}

}  // namespace descry::test
