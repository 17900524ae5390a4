#include <algorithm>
#include <cmath>
#include <numeric>

#include <tbb/global_control.h>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace descry::test {
namespace {

LocalFeatures features_of(const std::vector<std::vector<float>>& rows,
                          const std::vector<Vec3>& positions = {}) {
  LocalFeatures features;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    features.add(positions.empty() ? Vec3{} : positions[i], rows[i]);
  }
  return features;
}

/// Rows scattered about `clusters` centres, 20 along one axis each, at random positions.
LocalFeatures clustered(int rows, int clusters, int columns, std::uint64_t seed) {
  Random random(seed);
  LocalFeatures features;
  for (int i = 0; i < rows; ++i) {
    std::vector<float> row(columns);
    for (int k = 0; k < columns; ++k) row[k] = 0.2 * random.normal() + (k == i % clusters ? 20 : 0);
    const auto coordinate = [&] { return static_cast<float>(random.uniform()); };
    features.add({coordinate(), coordinate(), coordinate()}, row);
  }
  return features;
}

Harness learnt(const std::string& name, const Harness::Parameters& parameters,
               const LocalFeatures& features) {
  return stage(name, parameters).fit<LocalFeatures>({{}, features}, {0, 0});
}

std::vector<float> encoded(const Harness& codebook, const LocalFeatures& features) {
  return codebook.run<Vector>(features).values;
}

void check_close(const std::vector<float>& values, const std::vector<float>& expected,
                 double margin = 1e-4) {
  REQUIRE(values.size() == expected.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    CHECK(values[i] == Approx(expected[i]).margin(margin));
  }
}

TEST_CASE("k-means gives each of many clusters its own word") {
  const LocalFeatures features = clustered(2000, 40, 45, 1);
  const auto counts = [&](const char* histogram) {
    return encoded(learnt("bag_of_words", {{"size", "40"}, {"histogram", histogram}}, features),
                   features);
  };
  CHECK(counts("counts") == std::vector<float>(40, 50));
  check_close(counts("shares"), std::vector<float>(40, 0.025F));
  check_close(counts("roots"), std::vector(40, std::sqrt(0.025F)));
}

TEST_CASE("k-means cuts a uniform line into equal parts") {
  LocalFeatures line;
  for (int i = 0; i < 3000; ++i) line.add({}, std::array{static_cast<float>(i)});
  check_close(encoded(learnt("bag_of_words", {{"size", "3"}}, line), line), {1000, 1000, 1000}, 60);
}

TEST_CASE("every codebook is repeatable and copes with degenerate features") {
  const std::string name = GENERATE("bag_of_words", "vlad", "fisher", "spatial_pool", "gfpfh");
  CAPTURE(name);
  const LocalFeatures many = clustered(3000, 3, 100, 2), one = many.thinned(1, 0);
  const Harness codebook = learnt(name, {}, many);
  const std::size_t length = encoded(codebook, many).size();
  CHECK(encoded(codebook, {}) == std::vector<float>(length));
  CHECK_THROWS_WITH(encoded(codebook, features_of({{1, 2}})), mentions("in training have 100"));
  CHECK_THROWS_WITH(learnt(name, {}, {}), mentions("no training sample has a local feature"));

  LocalFeatures duplicates;
  for (int i = 0; i < 200; ++i) duplicates.add({}, many.matrix.row(i % 2));
  for (const LocalFeatures& few : {one, duplicates}) {
    const Harness starved = learnt(name, {}, few);
    CHECK(starved.notes.size() == (name == "spatial_pool" ? 0 : 1));
    for (const LocalFeatures& features : {few, many}) {
      const auto vector = starved.run<Vector>(features);
      CHECK(vector.finite());
      CHECK(vector.values.size() == length);
    }
  }
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  CHECK(digest(learnt(name, {}, many).state.bytes()) == digest(codebook.state.bytes()));
}

TEST_CASE("vlad and fisher follow their formulas") {
  // One word, with mean (1, 1) and standard deviations 2 and 1.
  const LocalFeatures train = features_of({{3, 2}, {3, 0}, {-1, 2}, {-1, 0}});
  const LocalFeatures query = features_of({{5, 1}, {6, -3}});
  const auto normalised = [](std::vector<float> values) {
    float total = 0;
    for (const float value : values) total += std::abs(value);
    for (float& value : values) value = std::copysign(std::sqrt(std::abs(value) / total), value);
    return values;
  };
  check_close(encoded(learnt("vlad", {{"size", "1"}}, train), query), normalised({9, -4}));
  const float root = std::sqrt(2.F);
  check_close(encoded(learnt("fisher", {{"size", "1"}}, train), query),
              normalised({4.5, -4, 8.25F / root, 14 / root}));
}

TEST_CASE("a feature is shared between the nearest cells") {
  const LocalFeatures row = features_of({{4}, {8}, {16}, {32}}, {{0}, {3}, {4}, {8}});
  const Harness pool = learnt("spatial_pool", {{"cells", "[2, 1, 1]"}, {"roots", "false"}}, row);
  check_close(encoded(pool, row), {1 + 1.5 + 2, 0.5 + 2 + 8});
  CHECK_THROWS_WITH(stage("vlad", {{"cells", "[2, 2]"}}), mentions("one number, or three"));
  CHECK_THROWS_WITH(stage("fisher", {{"cells", "8"}}), mentions("over a million values"));
}

TEST_CASE("pooling in rings ignores turns about z, and a grid does not") {
  const LocalFeatures features = clustered(300, 3, 4, 3);
  LocalFeatures turned = features;
  for (Vec3& p : turned.positions) p = {0.6F * p.x - 0.8F * p.y + 5, 0.8F * p.x + 0.6F * p.y, p.z};
  const Harness rings =
      learnt("bag_of_words", {{"size", "3"}, {"cells", "2"}, {"rings", "true"}}, features);
  const Harness grid = learnt("bag_of_words", {{"size", "3"}, {"cells", "2"}}, features);
  check_close(encoded(rings, turned), encoded(rings, features), 1e-2);
  const std::vector<float> counts = encoded(grid, features);
  CHECK(counts.size() == 24);
  CHECK(std::accumulate(counts.begin(), counts.end(), 0.0) == Approx(300));
  CHECK(encoded(grid, turned) != counts);
}

TEST_CASE("gfpfh counts the changes of label along lines") {
  // Voxels 0, 1 and 3 of 4 are filled. The lines read 1 1, 1 1 0 1 and 1 0 1.
  const LocalFeatures row = features_of({{1}, {1}, {1}}, {{0}, {1.5}, {4}});
  const Harness gfpfh = learnt(
      "gfpfh", {{"size", "1"}, {"voxels", "4"}, {"bins", "4"}, {"transitions", "true"}}, row);
  // They overlap with their mean, (0, 5/9, 4/9), by 4/9, 8/9 and 5/9.
  const float third = 1.F / 3;
  check_close(encoded(gfpfh, row), {0, third, third, third, 0, 5.F / 9, 4.F / 9});
}

TEST_CASE("pca finds each block's axes of greatest variance") {
  Random random(4);
  std::vector<Vector> vectors(400, {std::vector<float>(83), {80, 3}});
  for (Vector& vector : vectors) {
    for (float& value : vector.values) value = 100 + 0.1 * random.normal();
    const double first = 10 * random.normal();
    vector.values[5] += 0.6 * first, vector.values[70] += 0.8 * first;
    vector.values[9] += 3 * random.normal();
    vector.values[81] = vector.values[82] = 1;
  }
  const std::vector<int> labels(vectors.size());
  Vector probe{std::vector<float>(83, 100), {80, 3}};
  Harness pca = stage("pca", {{"dimensions", "2"}});
  const auto origin = pca.fit(vectors, labels).run<Vector>(probe);
  CHECK(origin.blocks == std::vector<std::uint32_t>{2, 2});
  probe.values[5] += 3, probe.values[70] += 4, probe.values[9] += 1, probe.values[80] += 2;
  std::vector<float> moved = pca.run<Vector>(probe).values;
  std::ranges::transform(moved, origin.values, moved.begin(), std::minus());
  check_close(moved, {5, 1, 2, 0}, 0.2);

  Harness whitened =
      stage("pca", {{"dimensions", "3"}, {"whiten", "true"}, {"per_block", "false"}});
  whitened.fit(vectors, labels);
  std::vector<float> variances(3);
  for (const Vector& vector : vectors) {
    const std::vector<float> values = whitened.run<Vector>(vector).values;
    for (std::size_t k = 0; k < values.size(); ++k) variances.at(k) += values[k] * values[k] / 400;
  }
  check_close(variances, {1, 1, 1}, 1e-3);
}

}  // namespace
}  // namespace descry::test
