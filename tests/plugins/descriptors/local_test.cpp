#include <numbers>

#include <tbb/global_control.h>

#include "support/catch.hpp"
#include "support/local_features.hpp"

namespace descry {
namespace {

LocalFeatures local_rows(const Harness& descriptor, const Cloud& cloud,
                         const Value& keypoints = {}) {
  Harness normals = test::stage("normals");
  normals.resolution = descriptor.resolution;
  const Value points = Value::of(cloud);
  return test::describe_locally(descriptor, points, normals.transform({points}), keypoints)
      .as<LocalFeatures>();
}

Keypoints every_nth_point(const Cloud& cloud, std::uint32_t step) {
  Keypoints keypoints;
  for (std::uint32_t i = 0; i < cloud.points.size(); i += step) keypoints.indices.push_back(i);
  return keypoints;
}

/// The bins of a pair's three angles, from the Darboux frame as the papers build it.
std::array<int, 3> darboux_bins(Vec3 p, Vec3 u, Vec3 q, Vec3 n, int bins) {
  Vec3 line = 1 / norm(q - p) * (q - p);
  if (std::abs(dot(u, line)) < std::abs(dot(n, line))) std::swap(u, n), line = -line;
  const Vec3 v = 1 / norm(cross(line, u)) * cross(line, u), w = cross(u, v);
  const auto bin = [&](double f) {
    return std::clamp(static_cast<int>(bins * (f + 1) / 2), 0, bins - 1);
  };
  return {bin(std::atan2(dot(w, n), dot(u, n)) / std::numbers::pi), bin(dot(v, n)),
          bin(dot(u, line))};
}

TEST_CASE("FPFH and PFH follow their definitions at any number of bins") {
  // Normals point anywhere, so that every bin is used.
  const Cloud cloud = test::hills(9);
  const std::vector<Vec3>& points = cloud.points;
  Normals normals{.curvatures = std::vector<float>(points.size())};
  for (Random random(5); normals.directions.size() < points.size();) {
    const auto draw = [&] { return static_cast<float>(random.normal()); };
    const Vec3 direction{draw(), draw(), draw()};
    normals.directions.push_back(1 / norm(direction) * direction);
  }
  const auto near = [&](std::size_t i) {
    std::vector<std::size_t> found;
    for (std::size_t j = 0; j < points.size(); ++j) {
      if (norm(points[j] - points[i]) < 0.004F) found.push_back(j);
    }
    return found;
  };
  const std::vector<std::size_t> around = near(40);
  for (const int bins : {2, 4, 5, 11, 12, 32}) {
    const auto bins_of = [&](std::size_t i, std::size_t j) {
      return darboux_bins(points[i], normals.directions[i], points[j], normals.directions[j], bins);
    };
    std::vector<float> fpfh(3 * bins), pfh(bins * bins * bins);
    for (const std::size_t i : around) {
      for (const std::size_t j : around) {
        if (j >= i) continue;
        const auto [a, b, c] = bins_of(i, j);
        pfh[a + bins * (b + bins * c)] += 200.F / (around.size() * (around.size() - 1));
      }
      const std::vector<std::size_t> others = near(i);
      for (const std::size_t j : others) {
        if (i == 40 || j == i) continue;
        const float weight = std::pow(norm(points[i] - points[40]), -2.F) / (others.size() - 1);
        for (int angle = 0; angle < 3; ++angle) fpfh[angle * bins + bins_of(i, j)[angle]] += weight;
      }
    }
    const float scale = 300 / std::reduce(fpfh.begin(), fpfh.end());
    for (float& value : fpfh) value *= scale;

    test::on_each_instruction_set([&](const std::string& set) {
      INFO(bins << " bins with " << set);
      const auto row = [&](const char* name) {
        return test::stage(name, {{"radius", "4 mm"}, {"bins", std::to_string(bins)}})
            .run<LocalFeatures>(cloud, normals, Keypoints{{40}})
            .matrix.values;
      };
      CHECK(test::relative_l1(row("fpfh"), fpfh) < 1e-3);
      if (bins <= 12) CHECK(test::relative_l1(row("pfh"), pfh) < 1e-3);
    });
  }
}

TEST_CASE("PFH counts exactly when a neighbourhood has more pairs than a float or a short can") {
  Cloud plane = test::hills(130);
  for (Vec3& point : plane.points) point.z = 1;
  const LocalFeatures features =
      local_rows(test::stage("pfh", {{"radius", "0.2"}}), plane, Value::of(Keypoints{{0}}));
  CHECK(features.matrix.values.at(62) == Approx(100));

  const LocalFeatures exact = local_rows(test::stage("pfh", {{"round_as_pcl", "false"}}),
                                         test::hills(40), Value::of(Keypoints{{820}}));
  CHECK(std::reduce(exact.matrix.values.begin(), exact.matrix.values.end()) == Approx(100));
}

TEST_CASE("bin counts set a row's length, and divide the same votes") {
  const Cloud cloud = test::hills(20);
  const auto row = [&](const char* name, const Harness::Parameters& parameters) {
    return local_rows(test::stage(name, parameters), cloud, Value::of(Keypoints{{210}}))
        .matrix.values;
  };
  const auto image = row("spin_image", {{"bins", "3"}});
  CHECK(image.size() == 4 * 7);
  CHECK(std::reduce(image.begin(), image.end()) == Approx(1));

  const auto sector_shares = [&](int bins) {
    const auto shot = row("shot", {{"bins", std::to_string(bins)}});
    REQUIRE(std::ssize(shot) == 32 * bins);
    std::vector<float> shares(32);
    const float total = std::reduce(shot.begin(), shot.end());
    for (std::size_t i = 0; i < shot.size(); ++i) shares[i / bins] += shot[i] / total;
    return shares;
  };
  CHECK(test::relative_l1(sector_shares(2), sector_shares(11)) < 1e-4);

  // Halving the azimuths joins cells in twos, and doubles their volume.
  const auto fine = row("usc", {}), coarse = row("usc", {{"azimuth_bins", "7"}});
  std::vector<float> joined(7 * 140);
  for (std::size_t i = 0; i < fine.size(); ++i)
    joined[i / 280 * 140 + i % 140] += fine[i] / std::cbrt(2.F);
  REQUIRE(coarse.size() == joined.size());
  CHECK(test::relative_l1(coarse, joined) < 1e-4);
  CHECK_THROWS_WITH(row("usc", {{"inner_radius", "1 m"}}), mentions("smaller than radius"));
}

TEST_CASE("local descriptors do not change when the view is moved or its points are shuffled") {
  const std::uint64_t seed = GENERATE(1, 2);
  Random random(seed);
  const Cloud cloud = test::hills(36, seed);
  const Keypoints keypoints = every_nth_point(cloud, 23);

  const auto draw = [&] { return static_cast<float>(random.normal()); };
  const Vec3 a{draw(), draw(), draw()}, b{draw(), draw(), draw()}, shift{0.1F, -0.05F, 0.02F};
  const Vec3 x = 1 / norm(a) * a, y = 1 / norm(cross(a, b)) * cross(a, b), z = cross(x, y);
  std::vector<std::uint32_t> places(cloud.points.size());
  std::iota(places.begin(), places.end(), 0);
  random.shuffle(places);
  Cloud moved{.points = cloud.points, .viewpoint = shift};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Vec3 p = cloud.points[i];
    moved.points[places[i]] = p.x * x + p.y * y + p.z * z + shift;
  }

  for (const std::string& name : test::local_descriptors) {
    INFO(name);
    const LocalFeatures before = local_rows(test::stage(name), cloud, Value::of(keypoints));
    const LocalFeatures after = local_rows(test::stage(name), moved);  // At every point.
    REQUIRE(before.left_out + after.left_out == 0);
    std::vector<double> errors;
    for (std::size_t i = 0; i < before.matrix.rows; ++i) {
      errors.push_back(
          test::relative_l1(after.matrix.row(places[keypoints.indices[i]]), before.matrix.row(i)));
    }
    CHECK(test::quantile_of(errors, 0.5) < 1e-4);
    CHECK(test::quantile_of(errors, 0.95) < 1e-2);
  }
}

TEST_CASE("a local descriptor's row depends on neither the threads nor the other keypoints") {
  const Cloud cloud = test::hills(70);
  const Value keypoints = Value::of(every_nth_point(cloud, 7));
  for (const std::string& name : test::local_descriptors) {
    INFO(name);
    const Harness descriptor = test::stage(name, {{"radius", "8 pcr"}});
    const LocalFeatures together = local_rows(descriptor, cloud, keypoints);
    const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
    CHECK(local_rows(descriptor, cloud, keypoints).matrix == together.matrix);
    const LocalFeatures alone = local_rows(descriptor, cloud, Value::of(Keypoints{{7 * 355}}));
    CHECK(std::ranges::equal(alone.matrix.values, together.matrix.row(355)));
  }
}

TEST_CASE("on degenerate clouds each point has a finite row or is counted as left out") {
  test::on_each_instruction_set([](const std::string& set) {
    for (const std::string& name : test::local_descriptors) {
      Harness descriptor = test::stage(name);
      descriptor.resolution = 0.001;
      const LocalFeatures none = local_rows(descriptor, test::hills(8), Value::of(Keypoints{}));
      CHECK(none.matrix.rows == 0);
      CHECK(none.matrix.columns > 0);
      for (const auto& [shape, cloud] : test::shapeless_clouds()) {
        INFO(name << " of " << shape << " with " << set);
        const LocalFeatures features = local_rows(descriptor, cloud);
        CHECK(features.finite());
        CHECK(features.matrix.columns == none.matrix.columns);
        CHECK(features.matrix.rows + features.left_out == cloud.points.size());
        if (shape == "plane" || shape == "outlier") CHECK(features.matrix.rows == 64);
        if (shape == "copies") CHECK(features.matrix.rows == 0);
      }
    }
  });
}

}  // namespace
}  // namespace descry
