#pragma once

// What the benchmarks of codebooks and classifiers share.

#include "support/stages.hpp"

namespace descry::bench {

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

/// Runs the like of a stage in scikit-learn. `size` is its words, trees, neighbours, C or axes.
PeerResult scikit_learn(const std::string& method, int size, const TrainAndTest& data);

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
                                          const std::vector<test::LoadedSample>& samples);

}  // namespace descry::bench
