#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>

#include <fmt/core.h>

#include <descry/distances.hpp>

#include "benchmarks/benchmark.hpp"
#include "plugins/classifiers/blobs.hpp"
#include "plugins/classifiers/plain_svm.hpp"
#include "support/folder.hpp"

namespace descry::bench {
namespace {

struct Labelled {
  std::vector<Vector> vectors;
  std::vector<int> labels, groups;
};

struct TrainAndTest {
  Labelled train, test;
};

struct PeerResult {
  double fit = 0, predict = 0, quality = 0;
};

PeerResult scikit_learn(const std::string& method, int size, const TrainAndTest& data) {
  const test::Folder folder;
  for (const auto& [name, side] : {std::pair{"train.npy", &data.train}, {"test.npy", &data.test}}) {
    LocalFeatures table;
    for (std::size_t i = 0; i < side->vectors.size(); ++i) {
      std::vector<float> row = side->vectors[i].values;
      row.push_back(static_cast<float>(side->labels[i]));
      table.add({}, row);
    }
    folder.write(name, table.exported().bytes);
  }
  const std::string command = fmt::format(
      "/usr/bin/python3 '{0}/tests/benchmarks/scikit_learn.py' {1} {2} '{3}' >'{3}/out'",
      DESCRY_SOURCE_DIR, method, size, folder.path().string());
  if (std::system(command.c_str()) != 0) throw Error("scikit-learn failed: " + command);
  PeerResult result;
  std::istringstream(read_file(folder / "out")) >> result.fit >> result.predict >> result.quality;
  return result;
}

int number_of(const std::string& name, std::map<std::string, int>& numbers) {
  return numbers.emplace(name, static_cast<int>(numbers.size())).first->second;
}

/// Fits as the framework does, without the harness's copies and its saving and loading.
class Fitting {
 public:
  Fitting(std::vector<Harness> siblings, std::vector<Value> inputs, const Labelled& train)
      : siblings_(std::move(siblings)),
        inputs_(std::move(inputs)),
        supervision_(supervise(train.labels, train.groups, train.groups, 0)) {
    for (const Harness& sibling : siblings_) objects_.push_back(sibling.stage.object());
  }

  const std::vector<Value>& fit() { return states_ = type().fit(objects_, supervision_, inputs_); }
  auto apply(const std::vector<Value>& inputs) const {
    return type().apply(objects_, states_, inputs);
  }

 private:
  const StageType& type() const { return siblings_.front().stage.type(); }

  std::vector<Harness> siblings_;
  std::vector<const void*> objects_;
  std::vector<Value> inputs_, states_;
  Supervision supervision_;
};

std::vector<LocalFeatures> local_features(const std::string& name,
                                          const std::vector<test::LoadedSample>& samples) {
  std::vector<LocalFeatures> features;
  for (const test::LoadedSample& sample : samples) {
    const auto normals = test::stage("normals").run<Normals>(sample.value);
    const auto keypoints = test::stage("iss").run<Keypoints>(sample.value);
    const Harness descriptor = test::stage(name);
    features.push_back(name == "usc"
                           ? descriptor.run<LocalFeatures>(sample.value, keypoints)
                           : descriptor.run<LocalFeatures>(sample.value, normals, keypoints));
  }
  return features;
}

void compare_kmeans(const std::string& name, const LocalFeatures& features, int size) {
  TrainAndTest data;
  for (std::size_t i = 0; i < features.matrix.rows; ++i) {
    const std::span<const float> row = features.matrix.row(i);
    data.train.vectors.push_back({{row.begin(), row.end()}});
    data.train.labels.push_back(0);
  }
  data.test = {{data.train.vectors[0]}, {0}};
  Fitting fitting({test::stage("bag_of_words", {{"size", std::to_string(size)}})},
                  {Value::of(features)}, {{}, {0}, {0}});
  Value words;
  const double ours = seconds([&] { words = fitting.fit()[0]; });
  const Matrix distances = squared_distances(rows_of(features.matrix), words.as<PackedRows>());
  double inertia = 0;
  for (std::size_t i = 0; i < distances.rows; ++i) inertia += std::ranges::min(distances.row(i));
  const PeerResult peer = scikit_learn("bag_of_words", size, data);
  report(fmt::format("{} words of {} {}; inertia {:+.1f}%", size, distances.rows, name,
                     100 * (inertia / peer.quality - 1)),
         ours, "scikit-learn", peer.fit);
}

const Group kmeans_group("kmeans", [] {
  const auto samples = test::load(test::shared("data/washington-300"), 6);
  for (const char* name : {"fpfh", "shot", "usc"}) {
    LocalFeatures all;
    for (const LocalFeatures& each : local_features(name, samples)) {
      for (std::size_t i = 0; i < each.matrix.rows; ++i) all.add({}, each.matrix.row(i));
    }
    // USC gets fewer words, to keep the peer's time within reason.
    for (const int size : {10, 100, all.matrix.columns > 1000 ? 300 : 1000})
      compare_kmeans(name, all.thinned(20000, 0), size);
  }
});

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

void compare_classifier(const std::string& name, int size, const TrainAndTest& data) {
  Fitting fitting({test::stage(name)}, detail::wrap(data.train.vectors), data.train);
  const std::vector<Value> queries = detail::wrap(data.test.vectors);
  std::vector<Value> answers;
  const double fit = seconds([&] { fitting.fit(); });
  const double predict = seconds([&] { answers = fitting.apply(queries)[0]; });
  double right = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    right += answers[i].as<Prediction>().label == data.test.labels[i] ? 1 : 0;
  }
  const PeerResult peer = scikit_learn(name, size, data);
  report(fmt::format("{}: fit {} x {}", name, data.train.vectors.size(),
                     data.train.vectors[0].values.size()),
         fit, "scikit-learn", peer.fit);
  report(fmt::format("{}: predict {}; {:.1f}% right, peer {:.1f}%", name, answers.size(),
                     100 * right / answers.size(), 100 * peer.quality),
         predict, "scikit-learn", peer.predict);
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
  compare_classifier("forest", 250, data);
  Fitting binary({test::stage("binary_forests")}, detail::wrap(data.train.vectors), data.train);
  report("binary_forests: fit", seconds([&] { binary.fit(); }));
  const test::Blobs train(4000, 10, 2000, 4, 1), test(1000, 10, 2000, 4, 2);
  std::vector<int> rows(train.labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  const TrainAndTest wide{{train.vectors, train.labels, rows}, {test.vectors, test.labels}};
  for (const auto& [name, size] : {std::pair{"kernel_ridge", 1}, {"knn", 5}, {"linear", 10}}) {
    for (const TrainAndTest* each : {&data, &wide}) compare_classifier(name, size, *each);
  }
});

}  // namespace
}  // namespace descry::bench
