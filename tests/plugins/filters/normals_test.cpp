#include <map>

#include "support/catch.hpp"
#include "support/local_features.hpp"

namespace descry {
namespace {

/// Evenly spread on the unit sphere about (5, 0, 0).
Cloud spiral_ball() {
  Cloud cloud;
  for (int i = 0; i < 2000; ++i) {
    const float z = (i + 0.5F) / 1000 - 1, ring = std::sqrt(1 - z * z), angle = 2.399963F * i;
    cloud.points.push_back({5 + ring * std::cos(angle), ring * std::sin(angle), z});
  }
  return cloud;
}

/// The least cosine between a normal and the direction away from the ball's centre, times `sign`.
float least_outward(const Cloud& ball, const Harness::Parameters& parameters, float sign) {
  const auto normals = test::stage("normals", parameters).run<Normals>(ball);
  float least = 1;
  for (std::size_t i = 0; i < ball.points.size(); ++i) {
    least = std::min(least, sign * dot(normals.directions[i], ball.points[i] - Vec3{5, 0, 0}));
  }
  return least;
}

TEST_CASE("normals face the viewpoint, or outward on a whole shape") {
  Cloud ball = spiral_ball();
  CHECK(least_outward(ball, {}, 1) > 0.999F);
  ball.viewpoint = Vec3{5, 0, 0};
  CHECK(least_outward(ball, {}, -1) > 0.999F);
}

TEST_CASE("a cloud's own normals are kept only when asked for, and where they are usable") {
  Cloud ball = spiral_ball();
  for (const Vec3 point : ball.points) ball.normals.push_back(3 * (Vec3{5, 0, 0} - point));
  CHECK(least_outward(ball, {}, 1) > 0.999F);
  CHECK(least_outward(ball, {{"keep_own", "true"}}, -1) == Approx(1));
  ball.normals[0] = {};
  CHECK(test::stage("normals", {{"keep_own", "true"}}).run<Normals>(ball).directions[0].z < -0.99F);
}

TEST_CASE("the normals of a flat shape all face one way") {
  Cloud flat{test::hills(20).points};
  for (Vec3& point : flat.points) point.z = 0.75F * point.x;
  const auto normals = test::stage("normals").run<Normals>(flat);
  CHECK(std::ranges::all_of(normals.directions, [](Vec3 n) {
    return norm(n - Vec3{-0.6F, 0, 0.8F}) < 1e-4F;
  }));
  CHECK(std::ranges::max(normals.curvatures) < 1e-6F);
}

TEST_CASE("a point has a normal only if its neighbours span a plane") {
  const auto expected =
      std::map<std::string, int>{{"three points", 3}, {"plane", 64}, {"outlier", 64}};
  for (const auto& [shape, cloud] : test::shapeless_clouds()) {
    INFO(shape);
    const auto normals = test::stage("normals", {{"radius", "8 mm"}}).run<Normals>(cloud);
    CHECK(normals.finite());
    CHECK(std::ssize(cloud.points) - std::ranges::count(normals.directions, Vec3{}) ==
          (expected.contains(shape) ? expected.at(shape) : 0));
  }
}

TEST_CASE("normals of a file in millimetres say so") {
  Cloud cloud = test::hills(20);
  for (Vec3& point : cloud.points) point = 1000 * point;
  CHECK_THROWS_WITH(test::stage("normals", {{"radius", "1 cm"}}).run<Normals>(cloud),
                    mentions("`unit: mm` on `dataset`"));
}

}  // namespace
}  // namespace descry
