#include <algorithm>
#include <cmath>

#include <descry/instruction_set.hpp>

#include "blobs.hpp"
#include "plain_svm.hpp"
#include "support/catch.hpp"

// What sets each classifier apart, checked against something independent.

namespace descry::test {
namespace {

double squared_distance(const Vector& a, const Vector& b) {
  double sum = 0;
  for (std::size_t k = 0; k < a.values.size(); ++k) sum += std::pow(a.values[k] - b.values[k], 2);
  return sum;
}

double worst_difference(const std::vector<Prediction>& predictions, const Matrix& decisions) {
  float worst = 0;
  for (std::size_t i = 0; i < decisions.rows; ++i) {
    for (std::size_t k = 0; k < decisions.columns; ++k) {
      worst = std::max(worst, std::abs(predictions[i].decisions.at(k) - decisions.row(i)[k]));
    }
  }
  return worst;
}

TEST_CASE("svm has LIBSVM's decision values") {
  const double c = GENERATE(0.1, 5, 125), gamma = GENERATE(0.003, 0.3);
  CAPTURE(c, gamma);
  Blobs train(203, 3, 7, 2, 1), test(50, 3, 7, 2, 2);
  for (Blobs* blobs : {&train, &test}) {
    for (Vector& vector : blobs->vectors) vector.values[6] += 1000;  // Far from the origin.
  }
  const Matrix expected = libsvm_decisions(train.vectors, train.labels, 3, c, gamma, test.vectors);
  Harness svm = stage("svm", {{"c", std::to_string(c)}, {"gamma", std::to_string(gamma)}});
  for (const std::string& name : instruction_sets()) {
    CAPTURE(name);
    use_instruction_set(name);
    svm.fit(train.vectors, train.labels);
    CHECK(worst_difference(predict(svm, test.vectors), expected) < 0.01);
  }
  use_instruction_set(instruction_sets().front());
}

TEST_CASE("an approximate svm has nearly the exact one's decision values") {
  const Blobs train(400, 3, 3, 2, 1), test(50, 3, 3, 2, 2);
  Harness svm =
      stage("svm", {{"c", "1"}, {"gamma", "0.2"}, {"exact_limit", "399"}, {"landmarks", "150"}});
  svm.fit(train.vectors, train.labels);
  const Matrix expected = libsvm_decisions(train.vectors, train.labels, 3, 1, 0.2, test.vectors);
  CHECK(worst_difference(predict(svm, test.vectors), expected) < 0.25);
  CHECK_THAT(svm.notes.at(0), mentions("approximated from 150 landmarks"));
}

TEST_CASE("kernel_ridge solves the ridge equations, exactly or with every row as a landmark") {
  const Blobs train(210, 2, 4, 2, 3), test(20, 2, 4, 2, 4);
  const std::size_t count = train.vectors.size();
  std::vector<std::vector<double>> kernel(count);
  double mean = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (const Vector& other : train.vectors) {
      mean += kernel[i].emplace_back(squared_distance(train.vectors[i], other)) / count / count;
    }
  }
  for (std::vector<double>& row : kernel) {
    for (double& value : row) value = std::exp(-3 * value / mean);
  }
  // Gauss-Seidel, for class 1's score less class 0's, with a ridge of 1.
  std::vector<double> weights(count);
  for (int round = 0; round < 200; ++round) {
    for (std::size_t i = 0; i < count; ++i) {
      const double fitted =
          std::inner_product(weights.begin(), weights.end(), kernel[i].begin(), weights[i]);
      weights[i] += (2 * train.labels[i] - 1 - fitted) / 2;
    }
  }

  const std::string exact_limit = GENERATE("210", "0");
  Harness ridge =
      stage("kernel_ridge", {{"gamma", "3"}, {"ridge", "1"}, {"exact_limit", exact_limit}});
  ridge.fit(train.vectors, train.labels);
  double sharpness = 0;  // The log odds are the scores' difference, times one unknown factor.
  for (const Vector& query : test.vectors) {
    double score = 0;
    for (std::size_t i = 0; i < count; ++i) {
      score += weights[i] * std::exp(-3 * squared_distance(query, train.vectors[i]) / mean);
    }
    const std::vector<float> chances = ridge.run<Prediction>(query).probabilities;
    const double log_odds = std::log(chances[1] / chances[0]);
    if (sharpness == 0) sharpness = log_odds / score;
    CHECK(log_odds / std::abs(sharpness) == Approx(score).margin(2e-3));
  }
}

TEST_CASE("kernel_ridge balances blocks whatever their units, and obeys its weights") {
  Blobs train(300, 2, 4, 4, 5), test(300, 2, 4, 4, 6);
  for (Blobs* blobs : {&train, &test}) {
    for (Vector& vector : blobs->vectors) {
      vector.values[2] *= 1e4, vector.values[3] *= 1e4;
      vector.blocks = {2, 2};
    }
  }
  const auto score = [&](const char* weights) {
    Harness ridge = stage("kernel_ridge", {{"weights", weights}});
    return accuracy(predict(ridge.fit(train.vectors, train.labels), test.vectors), test.labels);
  };
  CHECK(score("[]") > 0.97);
  CHECK(score("[0, 1]") < 0.6);
  CHECK_THROWS_WITH(score("[1, 2, 3]"), mentions("each of the vector's 2 blocks"));
  CHECK_THROWS_WITH(score("[0, 0]"), mentions("must be above 0"));
}

TEST_CASE("kernel_ridge with full balance ignores how common a class is") {
  // At 0 are a fifth of the common class and three fifths of the rare one.
  std::vector<Vector> vectors(80, {{1}});
  vectors.resize(106, {{0}});
  vectors.resize(110, {{2}});
  std::vector<int> labels(100, 0);
  labels.resize(110, 1);
  const std::string exact_limit = GENERATE("110", "0");
  for (const int balance : {0, 1}) {
    Harness ridge =
        stage("kernel_ridge", {{"balance", std::to_string(balance)}, {"exact_limit", exact_limit}});
    CHECK(ridge.fit(vectors, labels).run<Prediction>(Vector{{0}}).label == balance);
  }
}

TEST_CASE("kernel_ridge raises a ridge that round-off would swamp") {
  const Blobs train(500, 2, 2, 4, 7);
  Harness ridge = stage("kernel_ridge", {{"ridge", "1e-6"}, {"gamma", "0.01"}});
  ridge.fit(train.vectors, train.labels);
  CHECK(accuracy(predict(ridge, train.vectors), train.labels) > 0.97);
  CHECK_THAT(ridge.notes.at(0), mentions("raise ridge"));
}

TEST_CASE("one wild sample does not set the scale for all") {
  Blobs train(300, 2, 4, 4, 5), test(300, 2, 4, 4, 6);
  train.vectors[0].values[3] = 1e7;
  Harness classifier = stage(GENERATE("kernel_ridge", "svm", "linear", "knn"));
  classifier.fit(train.vectors, train.labels);
  CHECK(accuracy(predict(classifier, test.vectors), test.labels) > 0.97);
}

TEST_CASE("knn with one neighbour gives the nearest sample's label") {
  const Blobs train(200, 5, 6, 1, 8), test(50, 5, 6, 1, 9);
  Harness knn = stage("knn", {{"k", "1"}});
  knn.fit(train.vectors, train.labels);
  for (const Vector& query : test.vectors) {
    const auto nearest = std::ranges::min_element(
        train.vectors, {}, [&](const Vector& other) { return squared_distance(query, other); });
    CHECK(knn.run<Prediction>(query).label == train.labels[nearest - train.vectors.begin()]);
  }
}

TEST_CASE("a forest finds the one value that matters among constants, and cuts midway") {
  std::vector<Vector> vectors(40, {std::vector<float>(30, 7)});
  std::vector<int> labels;
  for (Vector& vector : vectors) {
    vector.values[17] = 10.F * labels.emplace_back(labels.size() % 2);
  }
  const std::string name = GENERATE("forest", "binary_forests");
  Harness forest = stage(name);
  forest.fit(vectors, labels);
  Vector query = vectors[0];
  for (const float value : {-100.F, 4.9F, 5.1F, 100.F}) {
    query.values[17] = value;
    CHECK(forest.run<Prediction>(query).label == (value > 5 ? 1 : 0));
  }
}

TEST_CASE("faultless binary forests give the probabilities of the paper's formula") {
  std::vector<Vector> vectors;
  std::vector<int> labels;
  for (int i = 0; i < 150; ++i) {
    labels.push_back(i % 3);
    vectors.push_back({{static_cast<float>(i % 3)}});
  }
  // Each class is one object, so its views are held out instead.
  const auto answer =
      stage("binary_forests").fit(vectors, labels, labels).run<Prediction>(Vector{{1}});
  CHECK(answer.decisions == std::vector<float>{-1, 1, -1});
  const double accept = 1 / (1 + std::exp(-4));
  CHECK(answer.probabilities[1] == Approx(accept / (accept + 2 * (1 - accept))));
}

TEST_CASE("standardize scales each value or each block") {
  const std::vector<Vector> vectors{{{0, 5, 10, 0}, {3, 1}}, {{6, 5, 18, 2}, {3, 1}}};
  const auto scaled = [&](const char* each) {
    return stage("standardize", {{"each", each}}).fit(vectors, {0, 0}).run<Vector>(vectors[1]);
  };
  CHECK(scaled("value").values == std::vector<float>{1, 0, 1, 1});
  const Vector by_block = scaled("block");
  CHECK(by_block.blocks == vectors[0].blocks);
  CHECK(squared_distance(by_block, {{0.3F, 0, 0.4F, 0.5F}}) < 1e-10);
}

}  // namespace
}  // namespace descry::test
