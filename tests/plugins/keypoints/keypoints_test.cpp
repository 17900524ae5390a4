#include <map>

#include "support/catch.hpp"
#include "support/local_features.hpp"

namespace descry {
namespace {

TEST_CASE("ISS keypoints keep their distance, and follow the points when these are reordered") {
  Cloud cloud = test::hills(50);
  const Harness iss = test::stage("iss", {{"non_max_radius", "3 mm"}});
  std::vector<std::uint32_t> found = iss.run<Keypoints>(cloud).indices;
  REQUIRE(found.size() > 10);
  CHECK(std::ranges::is_sorted(found));
  for (std::size_t i = 0; i < found.size(); ++i) {
    CHECK(std::none_of(found.begin(), found.begin() + i, [&](std::uint32_t other) {
      return norm(cloud.points[other] - cloud.points[found[i]]) < 0.003F;
    }));
  }
  std::ranges::reverse(cloud.points);
  std::ranges::reverse(found);
  for (std::uint32_t& index : found) index = cloud.points.size() - 1 - index;
  CHECK(iss.run<Keypoints>(cloud).indices == found);
}

TEST_CASE("a cloud with no thickness has no ISS keypoint, but has uniform ones") {
  Harness iss = test::stage("iss"), uniform = test::stage("uniform_keypoints");
  iss.resolution = uniform.resolution = 0.001;
  for (const auto& [shape, cloud] : test::shapeless_clouds()) {
    INFO(shape);
    CHECK(iss.run<Keypoints>(cloud).indices.empty() == (shape != "outlier"));
    CHECK(uniform.run<Keypoints>(cloud).indices.empty() == cloud.points.empty());
  }
}

TEST_CASE("a uniform keypoint is the point nearest the centre of its cube") {
  Cloud cloud = test::hills(40);
  for (Vec3& point : cloud.points) point = 100 * point - Vec3{2, 2, 10};
  cloud.points.push_back({1e6, 0, 0});
  std::map<std::array<float, 3>, std::pair<float, std::uint32_t>> best;
  for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
    const Vec3 p = 2 * cloud.points[i], corner{std::floor(p.x), std::floor(p.y), std::floor(p.z)};
    const std::pair candidate(norm(p - corner - Vec3{0.5, 0.5, 0.5}), i);
    auto& held = best.try_emplace({corner.x, corner.y, corner.z}, candidate).first->second;
    held = std::min(held, candidate);
  }
  std::vector<std::uint32_t> expected;
  expected.reserve(best.size());
  for (const auto& [cube, point] : best) expected.push_back(point.second);
  std::ranges::sort(expected);
  CHECK(test::stage("uniform_keypoints", {{"radius", "0.5"}}).run<Keypoints>(cloud).indices ==
        expected);
}

}  // namespace
}  // namespace descry
