#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "benchmarks/benchmark.hpp"
#include "benchmarks/learners.hpp"
#include "plugins/classifiers/blobs.hpp"
#include "plugins/classifiers/plain_svm.hpp"

namespace descry::bench {
namespace {

int number_of(const std::string& name, std::map<std::string, int>& numbers) {
  return numbers.emplace(name, static_cast<int>(numbers.size())).first->second;
}

/// Word counts of the first few classes, with the first object of each class to test on.
TrainAndTest word_counts(const std::vector<test::LoadedSample>& samples,
                         const std::vector<LocalFeatures>& features, int size, int classes) {
  Harness words = test::stage("bag_of_words", {{"size", std::to_string(size)}});
  words.fit(features, std::vector<int>(features.size()));
  TrainAndTest data;
  std::map<std::string, int> labels, groups;
  std::map<int, int> test_group;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const int label = number_of(samples[i].sample.label, labels);
    const int group = number_of(samples[i].sample.group, groups);
    if (label >= classes) continue;
    Labelled& side =
        test_group.emplace(label, group).first->second == group ? data.test : data.train;
    side.vectors.push_back(words.run<Vector>(features[i]));
    side.labels.push_back(label);
    side.groups.push_back(group);
  }
  return data;
}

void compare_svm_grid(const TrainAndTest& data, int classes) {
  std::vector<Harness> grid;
  std::vector<std::pair<double, double>> settings;
  for (const double gamma : {0.0001, 0.0008, 0.0064, 0.0512}) {
    for (const double c : {1, 5, 25, 125}) {
      settings.emplace_back(c, gamma);
      grid.push_back(
          test::stage("svm", {{"c", std::to_string(c)}, {"gamma", std::to_string(gamma)}}));
    }
  }
  Fitting fitting(grid, detail::wrap(data.train.vectors), data.train);
  const std::vector<Value> queries = detail::wrap(data.test.vectors);
  std::vector<std::vector<Value>> ours;
  std::vector<Matrix> theirs;
  const double our_time = seconds([&] { fitting.fit(), ours = fitting.apply(queries); });
  const double their_time = seconds([&] {
    theirs.clear();
    for (const auto& [c, gamma] : settings) {
      theirs.push_back(test::libsvm_decisions(data.train.vectors, data.train.labels, classes, c,
                                              gamma, data.test.vectors));
    }
  });
  float worst = 0;
  for (std::size_t s = 0; s < settings.size(); ++s) {
    for (std::size_t i = 0; i < queries.size(); ++i) {
      for (int k = 0; k < classes; ++k) {
        const float decision = ours[s][i].as<Prediction>().decisions[k];
        worst = std::max(worst, std::abs(decision - theirs[s].row(i)[k]));
      }
    }
  }
  report(fmt::format("4 x 4 grid, {} x {}; decisions within {:.0e}", data.train.vectors.size(),
                     data.train.vectors[0].values.size(), worst),
         our_time, "LIBSVM", their_time);
}

const Group svm_group("svm", [] {
  const auto samples = test::load(test::shared("data/washington-300"));
  const std::vector<LocalFeatures> features = local_features("fpfh", samples);
  for (const auto& [size, classes] : {std::pair{10, 10}, {100, 10}, {1000, 10}, {100, 51}}) {
    compare_svm_grid(word_counts(samples, features, size, classes), classes);
  }
});

void compare_learner(const std::string& name, int size, const TrainAndTest& data) {
  Fitting fitting({test::stage(name)}, detail::wrap(data.train.vectors), data.train);
  const std::vector<Value> queries = detail::wrap(data.test.vectors);
  std::vector<Value> answers;
  const double fit = seconds([&] { fitting.fit(); });
  const double predict = seconds([&] { answers = fitting.apply(queries)[0]; });
  const PeerResult peer = scikit_learn(name, size, data);
  std::string quality;
  if (answers[0].get_if<Prediction>()) {
    double right = 0;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      right += answers[i].as<Prediction>().label == data.test.labels[i] ? 1 : 0;
    }
    quality = fmt::format("; {:.1f}% right, peer {:.1f}%", 100 * right / answers.size(),
                          100 * peer.quality);
  }
  report(fmt::format("{}: fit {} x {}", name, data.train.vectors.size(),
                     data.train.vectors[0].values.size()),
         fit, "scikit-learn", peer.fit);
  report(fmt::format("{}: apply to {}{}", name, answers.size(), quality), predict, "scikit-learn",
         peer.predict);
  // The peer's fit only stores the rows, and leaves all work to the queries.
  if (name == "knn") report("knn: both", fit + predict, "scikit-learn", peer.fit + peer.predict);
}

/// A global descriptor of ModelNet10, in its own split.
TrainAndTest described_shapes(const Harness& descriptor) {
  TrainAndTest data;
  std::map<std::string, int> labels;
  for (const auto& [sample, value] : test::load(test::shared("data/modelnet10"))) {
    Labelled& side = sample.split == Side::test ? data.test : data.train;
    side.vectors.push_back(descriptor.run<Vector>(value));
    side.labels.push_back(number_of(sample.label, labels));
    side.groups.push_back(static_cast<int>(side.groups.size()));
  }
  return data;
}

const Group classifiers_group("classifiers", [] {
  const TrainAndTest data = described_shapes(test::stage("sap"));
  compare_learner("forest", 250, data);
  compare_learner("binary_forests", 250, data);
  const test::Blobs train(4000, 10, 2000, 4, 1), test(1000, 10, 2000, 4, 2);
  std::vector<int> rows(train.labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  const TrainAndTest wide{{train.vectors, train.labels, rows}, {test.vectors, test.labels}};
  for (const auto& [name, size] : {std::pair{"kernel_ridge", 1},
                                   {"knn", 5},
                                   {"linear", 10},
                                   {"pca", 64},
                                   {"standardize", 0}}) {
    for (const TrainAndTest* each : {&data, &wide}) compare_learner(name, size, *each);
  }
});

}  // namespace
}  // namespace descry::bench
