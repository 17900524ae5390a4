#include <algorithm>

#include <fmt/core.h>

#include <descry/distances.hpp>

#include "benchmarks/benchmark.hpp"
#include "benchmarks/learners.hpp"

namespace descry::bench {
namespace {

TrainAndTest as_rows(const LocalFeatures& train, const LocalFeatures& test) {
  const auto rows = [](const Matrix& matrix) {
    Labelled side{.labels = std::vector<int>(matrix.rows)};
    for (const float* row : rows_of(matrix)) side.vectors.push_back({{row, row + matrix.columns}});
    return side;
  };
  return {rows(train.matrix), rows(test.matrix)};
}

void compare_kmeans(const std::string& name, const LocalFeatures& features, int size) {
  Fitting fitting({test::stage("bag_of_words", {{"size", std::to_string(size)}})},
                  {Value::of(features)}, {{}, {0}, {0}});
  Value words;
  const double ours = seconds([&] { words = fitting.fit()[0]; });
  const Matrix distances = squared_distances(rows_of(features.matrix), words.as<PackedRows>());
  double inertia = 0;
  for (std::size_t i = 0; i < distances.rows; ++i) inertia += std::ranges::min(distances.row(i));
  const PeerResult peer =
      scikit_learn("bag_of_words", size, as_rows(features, features.thinned(1, 0)));
  report(fmt::format("{} words of {} {}; inertia {:+.1f}%", size, distances.rows, name,
                     100 * (inertia / peer.quality - 1)),
         ours, "scikit-learn", peer.fit);
}

/// The peer projects, clusters and assigns; summing the residuals would come on top of that.
void compare_residuals(const std::string& name, const LocalFeatures& all,
                       const LocalFeatures& view) {
  for (const char* method : {"vlad", "fisher"}) {
    Fitting fitting({test::stage(method)}, {Value::of(all)}, {{}, {0}, {0}});
    const PeerResult peer = scikit_learn(method, 32, as_rows(all, view));
    report(fmt::format("{}: fit {} {}", method, all.matrix.rows, name),
           seconds([&] { fitting.fit(); }), "scikit-learn", peer.fit);
    const std::vector query{Value::of(view)};
    report(fmt::format("{}: encode {}", method, view.matrix.rows),
           seconds([&] { fitting.apply(query); }), "scikit-learn", peer.predict);
  }
}

const Group codebooks_group("codebooks", [] {
  const auto samples = test::load(test::shared("data/washington-300"), 6);
  for (const char* name : {"fpfh", "shot", "usc"}) {
    LocalFeatures all;
    for (const LocalFeatures& each : local_features(name, samples)) {
      for (std::size_t i = 0; i < each.matrix.rows; ++i) all.add({}, each.matrix.row(i));
    }
    // USC gets fewer words, to keep the peer's time within reason.
    for (const int size : {10, 100, all.matrix.columns > 1000 ? 300 : 1000})
      compare_kmeans(name, all.thinned(20000, 0), size);
    if (all.matrix.columns < 1000)
      compare_residuals(name, all.thinned(20000, 0), all.thinned(256, 1));
  }
});

}  // namespace
}  // namespace descry::bench
