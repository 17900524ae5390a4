#include <algorithm>
#include <cmath>
#include <map>

#include <tbb/global_control.h>

#include "blobs.hpp"
#include "support/catch.hpp"

// What every classifier promises.

namespace descry::test {
namespace {

struct Configured {
  std::string name;
  Harness::Parameters parameters;

  Harness make(const Harness::Parameters& more = {}) const {
    Harness::Parameters all = parameters;
    all.insert(all.end(), more.begin(), more.end());
    return stage(name, all);
  }
};

const Harness::Parameters approximated{{"exact_limit", "0"}, {"landmarks", "100"}};
const std::vector<Configured> classifiers{
    {"svm"},    {"svm", approximated}, {"kernel_ridge"}, {"kernel_ridge", approximated},
    {"forest"}, {"binary_forests"},    {"knn"},          {"linear"}};

double top_probability(const Prediction& prediction, std::size_t) {
  return prediction.probabilities[prediction.label];
}

bool is_unfamiliar(const Prediction& prediction, std::size_t) { return prediction.unfamiliar; }

void check_well_formed(const Prediction& prediction, std::size_t classes) {
  const std::vector<float>& probabilities = prediction.probabilities;
  REQUIRE(prediction.finite());
  REQUIRE(probabilities.size() == classes);
  CHECK(std::accumulate(probabilities.begin(), probabilities.end(), 0.0) == Approx(1));
  CHECK(probabilities[prediction.label] == std::ranges::max(probabilities));
}

TEST_CASE("a classifier comes near the best possible, and knows how sure it is") {
  const Configured classifier = GENERATE(from_range(classifiers));
  CAPTURE(classifier.name, classifier.parameters.size());
  const Blobs train(800, 4, 5, 2, 1), test(2000, 4, 5, 2, 2);
  Harness fitted = classifier.make();
  fitted.fit(train.vectors, train.labels);
  CHECK(fitted.notes.size() == (classifier.parameters.empty() ? 0 : 1));

  const std::vector<Prediction> predictions = predict(fitted, test.vectors);
  const double score = accuracy(predictions, test.labels);
  CHECK(score > 0.74);  // The Bayes rate is 0.82.
  if (classifier.name != "binary_forests") {
    CHECK(mean_of(predictions, top_probability) == Approx(score).margin(0.06));
  }
  CHECK(mean_of(predictions, is_unfamiliar) < 0.03);
  CHECK(fitted.run<Prediction>(Vector{{-9, 9, 9, -9, 9}}).unfamiliar);
  check_well_formed(fitted.run<Prediction>(Vector{{3e38F, -3e38F, 0, 1, 3e38F}}), 4);
  CHECK_THROWS_WITH(fitted.run<Prediction>(Vector{{1, 2}}), mentions("those in training have 5"));
}

TEST_CASE("views of one object do not make a classifier sure of random labels") {
  const Configured classifier = GENERATE(from_range(classifiers));
  if (classifier.name == "binary_forests") return;
  CAPTURE(classifier.name, classifier.parameters.size());
  const Blobs objects(150, 2, 20, 0, 3), test(200, 2, 20, 0, 4);
  std::vector<Vector> views;
  std::vector<int> labels, groups;
  for (int i = 0; i < 450; ++i) {
    views.push_back(objects.vectors[i / 3]);
    labels.push_back(objects.labels[i / 3]);
    groups.push_back(i / 3);
  }
  Harness fitted = classifier.make();
  CHECK(mean_of(predict(fitted.fit(views, labels, groups), test.vectors), top_probability) < 0.65);
}

TEST_CASE("a classifier copes with degenerate training sets") {
  const Configured classifier = GENERATE(from_range(classifiers));
  CAPTURE(classifier.name, classifier.parameters.size());
  const auto answer = [&](const std::vector<Vector>& vectors, const std::vector<int>& labels) {
    auto prediction = classifier.make().fit(vectors, labels).run<Prediction>(vectors.back());
    check_well_formed(prediction, std::ranges::max(labels) + 1);
    return prediction;
  };
  const Vector a{{0, 7}}, b{{1, 7}}, c{{1e30F, 7}};
  CHECK(answer({a}, {0}).label == 0);
  CHECK(answer({a, b, a}, {0, 0, 0}).label == 0);
  CHECK_FALSE(answer({a, a, a, a}, {0, 1, 0, 1}).unfamiliar);
  answer({a, b, c, a, b}, {0, 1, 2, 1, 0});
  const int lone = answer({a, b}, {0, 1}).label, rare = answer({a, a, a, b}, {0, 0, 0, 1}).label;
  if (classifier.name != "binary_forests") CHECK(lone + rare == 2);  // It splits only 10 or more.
  CHECK_THROWS_WITH(classifier.make().fit<Vector>({{}}, {0}), mentions("nothing to learn from"));
}

TEST_CASE("siblings, batches and threads change no bit") {
  using Axis = std::vector<Harness::Parameters>;
  const std::map<std::string, Axis> axes{
      {"svm", {{{"c", "1"}}, {{"c", "5"}, {"gamma", "0.1"}}, {{"c", "25"}}}},
      {"kernel_ridge", {{{"ridge", "1"}}, {{"weights", "[2]"}}, {{"gamma", "2"}}}},
      {"forest", {{{"trees", "3"}}, {{"trees", "20"}}}},
      {"binary_forests", {{{"trees", "3"}}, {{"trees", "20"}}}},
      {"knn", {{{"k", "1"}}, {{"k", "1000"}}}},
      {"linear", {{{"c", "1"}}}}};
  const Configured classifier = GENERATE(from_range(classifiers));
  CAPTURE(classifier.name, classifier.parameters.size());
  const Blobs train(250, 3, 19, 2, 5), test(101, 3, 19, 2, 6);
  std::vector<Harness> siblings;
  std::vector<const void*> objects;
  for (const Harness::Parameters& each : axes.at(classifier.name)) {
    objects.push_back(siblings.emplace_back(classifier.make(each)).stage.object());
  }
  std::vector<int> rows(train.labels.size());
  std::iota(rows.begin(), rows.end(), 0);
  const StageType& type = siblings[0].stage.type();
  const auto states =
      type.fit(objects, supervise(train.labels, rows, rows, 0), detail::wrap(train.vectors));
  const auto answers = type.apply(objects, states, detail::wrap(test.vectors));

  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  for (std::size_t s = 0; s < siblings.size(); ++s) {
    siblings[s].fit(train.vectors, train.labels);
    CHECK(digest(siblings[s].state.bytes()) == digest(states[s].bytes()));
    for (std::size_t i = 0; i < test.vectors.size(); i += 10) {
      CHECK(siblings[s].run<Prediction>(test.vectors[i]) == answers[s][i].as<Prediction>());
    }
  }
}

}  // namespace
}  // namespace descry::test
