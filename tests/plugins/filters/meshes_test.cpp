#include <algorithm>

#include <descry/depth_camera.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

/// From -half to half. Triangles 4k to 4k + 3 are the faces across axis k, the low one first.
Mesh cuboid_mesh(Vec3 half) {
  Mesh mesh;
  for (int i = 0; i < 8; ++i) {
    const auto sign = [&](int bit) { return (i & bit) != 0 ? 1.F : -1.F; };
    mesh.vertices.points.push_back({sign(1) * half.x, sign(2) * half.y, sign(4) * half.z});
  }
  mesh.triangles = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                    {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
  return mesh;
}

float span_of(const Cloud& cloud, float Vec3::*axis) {
  const auto [low, high] = std::ranges::minmax(cloud.points, {}, axis);
  return high.*axis - low.*axis;
}

TEST_CASE("the depth camera sees the nearest faces, and says which") {
  const Vec3 half{0.1F, 0.07F, 0.05F};
  const CameraPose pose = CameraPose::orbiting({}, 1, 30, 40);
  Random random(1);
  const auto [cloud, triangles] = DepthCamera{.noise = 0}.render(cuboid_mesh(half), pose, random);
  REQUIRE(triangles.size() == cloud.points.size());
  CHECK(cloud.points.size() > 5000);
  CHECK(triangles.front() / 2 == 5);  // The top face is at the top of the image.
  float worst = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto [x, y, z] = cloud.points[i];
    const Vec3 off = pose.position + x * pose.right + y * pose.down + z * pose.forward - half;
    const std::array off_face{1.F, off.x, 1.F, off.y, 1.F, off.z};
    worst = std::max(worst, std::abs(off_face[triangles[i] / 2]));
  }
  CHECK(worst < 1e-6);
}

TEST_CASE("inside a room every pixel returns, although walls pass behind the camera") {
  const DepthCamera camera{65, 49, {30, 30, 32, 24}, 0, 90};
  Random random(1);
  const CameraPose pose = GENERATE(CameraPose{}, CameraPose::orbiting({}, 0.5, 45, 20));
  CHECK(camera.render(cuboid_mesh({1, 1, 1}), pose, random).cloud.points.size() == 65 * 49);
  CHECK(camera.render(cuboid_mesh({1, 1, 1}), {{0, 0, 2}}, random).cloud.points.empty());
  CHECK(camera.render({}, pose, random).cloud.points.empty());
}

TEST_CASE("depth noise grows with the square of the depth") {
  const DepthCamera camera{100, 100, {500, 500, 50, 50}, 0.002};
  Random random(1);
  const Cloud wall = camera.render(cuboid_mesh({1, 1, 1}), {{0, 0, -3}}, random).cloud;
  double squares = 0;
  for (const Vec3 point : wall.points) squares += (point.z - 2) * (point.z - 2);
  CHECK(std::sqrt(squares / 10000) == Approx(0.008).epsilon(0.03));
}

TEST_CASE("a depth buffer may have padded rows and pixels without a depth") {
  const std::vector<float> depths{2, 0, 9, NAN, 4, 9, -1, INFINITY, 9};
  const Cloud cloud = cloud_from_depth({depths.data(), 2, 3, 2, 3 * sizeof(float)}, {2, 4, 0.5, 0});
  CHECK(cloud.points == std::vector<Vec3>{{-0.25, 0, 1}, {0.5, 0.5, 2}});
  CHECK_THROWS_WITH(cloud_from_depth({depths.data(), 2, 3, 1}, {}), mentions("fx and fy"));
  CHECK_THROWS_WITH(cloud_from_depth({depths.data(), 2, 3}, {1, 1}), mentions("units_per_metre"));
}

TEST_CASE("sample_surface spreads its points by area") {
  Harness sampler = test::stage("sample_surface", {{"points", "11000"}});
  const Mesh mesh = cuboid_mesh({1, 2, 3});
  const auto cloud = sampler.run<Cloud>(mesh);
  const auto count = [&](const auto& test) { return std::ranges::count_if(cloud.points, test); };
  CHECK(count([](Vec3 p) { return p.x > 0.999999; }) == Approx(3000).margin(3));
  CHECK(count([](Vec3 p) { return p.z < -2.999999; }) == Approx(1000).margin(3));
  CHECK(count([](Vec3 p) { return p.x > 0.999999 && p.y > 1; }) == Approx(750).margin(70));
  CHECK(!cloud.viewpoint);
  CHECK(sampler.run<Cloud>(mesh).points == cloud.points);
  sampler.seed = 1;
  CHECK(sampler.run<Cloud>(mesh).points != cloud.points);
}

TEST_CASE("sample_surface blends the corners' colours and normals") {
  const Mesh mesh{{.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                   .normals = {{0, 0, 2}, {0, 0, 2}, {0, 0, 2}},
                   .colours = {{0, 0, 255}, {200, 0, 255}, {0, 0, 255}},
                   .origin = {5e6, 0, 0}},
                  {{0, 1, 2}}};
  const auto cloud = test::stage("sample_surface", {{"points", "20"}}).run<Cloud>(mesh);
  CHECK(cloud.origin == mesh.vertices.origin);
  for (std::size_t i = 0; i < 20; ++i) {
    CHECK(cloud.colours.at(i).red == Approx(200 * cloud.points[i].x).margin(0.51));
    CHECK(cloud.colours.at(i).blue == 255);
    CHECK(cloud.normals.at(i).z == Approx(1));
  }
}

TEST_CASE("render_views gives the SAP paper's 38 views") {
  const auto views = test::stage("render_views").split<Cloud>(cuboid_mesh({1, 2, 3}));
  REQUIRE(views.size() == 38);
  const auto& [front, attributes] = views[13];
  CHECK(attributes.number("pan") == 0);
  CHECK(attributes.number("tilt") == 0);
  CHECK(span_of(front, &Vec3::x) == Approx(4).margin(0.12));
  CHECK(span_of(front, &Vec3::y) == Approx(6).margin(0.12));
  CHECK(span_of(front, &Vec3::z) < 1e-4);
  CHECK(views.back().attributes.number("tilt") == 90);
}

TEST_CASE("render_views takes the up axis, a distance and noise") {
  const Harness renderer = test::stage(
      "render_views",
      {{"pans", "0"}, {"tilts", "90"}, {"up", "y"}, {"distance", "10"}, {"noise", "1 cm"}});
  const Cloud top = renderer.split<Cloud>(cuboid_mesh({1, 2, 3})).at(0).value;
  CHECK(top.points[0].z == Approx(8).margin(0.03));
  CHECK(span_of(top, &Vec3::z) == Approx(0.045).margin(0.015));
  CHECK_THROWS_WITH(renderer.split<Cloud>(cuboid_mesh({20, 1, 1})), mentions("inside the mesh"));
}

TEST_CASE("a mesh without a surface is refused, and a sheet lacks only its edge views") {
  const Mesh point = cuboid_mesh({0, 0, 0}), line = cuboid_mesh({1, 0, 0});
  for (const Mesh& mesh : {Mesh{}, point, line}) {
    CHECK_THROWS_AS(test::stage("sample_surface").run<Cloud>(mesh), Error);
    CHECK_THROWS_AS(test::stage("render_views").split<Cloud>(mesh), Error);
  }
  CHECK(test::stage("render_views").split<Cloud>(cuboid_mesh({1, 1, 0})).size() == 26);
}

}  // namespace
}  // namespace descry
