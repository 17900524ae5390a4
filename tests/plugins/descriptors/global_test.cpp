#include <algorithm>
#include <fstream>
#include <iterator>
#include <numeric>
#include <sstream>

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/surfaces.hpp"

namespace descry {
namespace {

std::vector<float> global(const std::string& name, const Cloud& cloud,
                          const Harness::Parameters& parameters = {}) {
  const Harness stage = test::stage(name, parameters);
  if (stage.stage.type().inputs.size() == 1) return stage.run<Vector>(cloud).values;
  return stage.run<Vector>(cloud, test::stage("normals", {{"radius", "3 pcr"}}).run<Normals>(cloud))
      .values;
}

double total_of(const std::vector<float>& values, std::size_t from, std::size_t count) {
  return std::accumulate(&values.at(from), &values.at(from) + count, 0.0);
}

TEST_CASE("SAP agrees with an independent implementation", "[data]") {
  std::ifstream table(test::shared("reference/sap-7-7-2.tsv"));
  std::string line, path, alignment;
  int rows = 0;
  for (std::getline(table, line); std::getline(table, line); ++rows) {
    std::istringstream row(line);
    row >> path >> alignment;
    const std::vector<double> truth(std::istream_iterator<double>(row), {});
    Cloud cloud = test::load(test::shared(path)).at(0).cloud();
    if (alignment != "none") cloud = test::stage(alignment + "_align").run<Cloud>(cloud);
    const auto ours = global("sap", cloud, {{"scale", alignment == "pca" ? "pca" : "extent"}});
    CAPTURE(path, alignment);
    CHECK(ours.size() == truth.size());
    CHECK(test::relative_error(ours, truth) < 2e-3);
  }
  CHECK(rows > 30);
}

TEST_CASE("SAP recovers the polynomials of a known surface") {
  const Cloud cloud =
      test::height_field(81, [](float x, float y) { return 0.3 * x * x * x + 0.2 * y; });
  const auto sap = global("sap", cloud, {{"cuts_x", "3"}, {"cuts_y", "1"}, {"degree", "3"}});
  const std::vector<float> curves(sap.begin() + 3, sap.end());
  CHECK(test::relative_error(curves, std::vector<double>{-0.1, 0, 0, 0.3, 0, 0, 0, 0.3, 0.1, 0, 0,
                                                         0.3, 0, 0.2, 0, 0}) < 1e-3);
  CHECK(sap[0] == Approx(principal_axes(cloud.points).variances[0]));
}

TEST_CASE("a spline follows a ridge that a parabola cannot, and each cut knows its length") {
  const Cloud roof = test::height_field(101, [](float x, float) { return std::abs(x); });
  const auto sap = global("sap", roof,
                          {{"cuts_x", "1"},
                           {"cuts_y", "0"},
                           {"curve", "spline"},
                           {"degree", "1"},
                           {"pieces", "2"},
                           {"cut_lengths", "true"}});
  const std::vector<float> curve(sap.begin() + 3, sap.end());
  REQUIRE(curve.size() == 4);
  CHECK(test::relative_error(curve, std::vector<double>{0.495, -0.505, 0.495, 2 * std::sqrt(2)}) <
        2e-3);

  // A cubic spline's control points lie on a straight line that it follows.
  const Cloud slope = test::height_field(101, [](float x, float) { return 0.5 * x; });
  const auto cubic = global(
      "sap", slope, {{"cuts_x", "1"}, {"curve", "spline"}, {"degree", "3"}, {"pieces", "2"}});
  CHECK(test::relative_error(std::vector(&cubic[4], &cubic[7]), std::vector{-0.5, 0., 0.5}) < 0.03);
}

TEST_CASE("a cut that only grazes the object is level") {
  const Cloud spike{
      {{0, 0, 0.1F}, {0.002F, 0, -0.1F}, {-0.002F, 0, -0.1F}, {0, 0, 0.1F}, {0, 1, 0}, {0, -1, 0}}};
  const auto sap = global("sap", spike, {{"cuts_x", "1"}, {"cuts_y", "0"}});
  CHECK(sap.at(5) == 0);
}

TEST_CASE("SAP draws each cut on the surface and from the side") {
  const Cloud cloud = test::height_field(40, [](float x, float) { return x * x; });
  const Drawing drawing = test::stage("sap").draw({Value::of(cloud)});
  CHECK(drawing.lines.size() == 28);
  CHECK(drawing.texts.size() == 14);
}

TEST_CASE("D2 of a sphere rises in a straight line to the diameter") {
  // The mean distance is 4/3 radii, so the diameter is half way along the histogram.
  const auto d2 = global("d2", test::random_sphere(3000, 0.2F), {{"bins", "8"}});
  CHECK(test::relative_error(d2, std::vector{1 / 16., 3 / 16., 5 / 16., 7 / 16., 0., 0., 0., 0.}) <
        0.05);
}

TEST_CASE("the shape index tells cup, rut, saddle, ridge, cap and plane apart") {
  const auto [a, b, bin] = GENERATE(table<float, float, int>(
      {{1, 1, 0}, {1, 0, 1}, {1, -1, 2}, {-1, 0, 3}, {-1, -1, 4}, {0, 0, 5}}));
  const Cloud cloud = test::height_field(
      30, [a = a, b = b](float x, float y) { return 0.15 * (a * x * x + b * y * y); });
  CHECK(global("shape_index", cloud, {{"bins", "5"}, {"radius", "0.3"}, {"flat", "0.02"}}).at(bin) >
        0.99);
}

TEST_CASE("the shape context of a sphere is even over one shell") {
  const auto context = global("shape_context", test::random_sphere(20000, 3),
                              {{"elevations", "3"}, {"azimuths", "4"}});
  REQUIRE(context.size() == 60);
  for (int i = 36; i < 48; ++i) CHECK(context[i] == Approx(1 / 12.).margin(0.01));
}

TEST_CASE("the depth buffer holds the surface nearest to the viewpoint") {
  Cloud cloud{{{-1, -1, 0.5F}, {-1, -1, -0.5F}, {1, 1, 0}, {1, 1, 0}}};
  cloud.points.insert(cloud.points.end(), {{-1, -1, 0.25F}, {1, 1, -0.25F}});
  cloud.viewpoint = {0, 0, -5};
  CHECK(global("depth_buffer", cloud, {{"size", "2"}}) == std::vector<float>{0.75, 0, 0, 0.625});
  cloud.viewpoint = {0, 0, 5};
  CHECK(global("depth_buffer", cloud, {{"size", "2"}}) == std::vector<float>{0.75, 0, 0, 0.5});
}

TEST_CASE("VFH fills every block, whatever the camera's distance and roll") {
  Cloud cloud =
      test::height_field(40, [](float x, float y) { return 0.4 * x * x * x - 0.5 * y * y; });
  cloud.viewpoint = centroid(cloud.points) + Vec3{0, 0, 5};
  const auto vfh = global("vfh", cloud);
  REQUIRE(vfh.size() == 308);
  for (int block = 0; block < 5; ++block)
    CHECK(total_of(vfh, 45 * block, block < 4 ? 45 : 128) == Approx(100));
  cloud.viewpoint->z += 20;
  CHECK(test::relative_error(global("vfh", moved(cloud, Rotation::about({0, 0, 1}, 40))), vfh) <
        0.02);
}

TEST_CASE("ESF finds a plane's lines on the surface, and most of a sphere's not") {
  const auto plane = global("esf", test::height_field(60, [](float, float) { return 0; }));
  REQUIRE(plane.size() == 640);
  CHECK(total_of(plane, 0, 640) == Approx(1));
  CHECK(total_of(plane, 7 * 64, 3 * 64) == 0);
  const auto sphere = global("esf", test::random_sphere(10000, 1));
  CHECK(total_of(sphere, 7 * 64, 2 * 64) > 10 * total_of(sphere, 6 * 64, 64));
}

TEST_CASE("a global descriptor of a degenerate cloud is finite and as long as any") {
  const std::string name =
      GENERATE("sap", "d2", "shape_index", "shape_context", "depth_buffer", "vfh", "grsd", "esf");
  Harness stage = test::stage(
      name, name == "esf" ? Harness::Parameters{{"triangles", "500"}} : Harness::Parameters{});
  stage.resolution = 0.01;
  const auto describe = [&](const Cloud& cloud, Vec3 normal) {
    const std::size_t count = cloud.points.size();
    if (stage.stage.type().inputs.size() == 1) return stage.run<Vector>(cloud);
    return stage.run<Vector>(cloud, Normals{std::vector(count, normal), std::vector<float>(count)});
  };
  const std::size_t length = describe(test::random_sphere(300, 0.1F), {0, 0, 1}).values.size();
  for (const Cloud& cloud : test::degenerate_clouds()) {
    for (const Vec3 normal : {Vec3{}, Vec3{0, 0, 1}}) {
      CAPTURE(name, cloud.points.size());
      const Vector vector = describe(cloud, normal);
      CHECK(vector.finite());
      CHECK(vector.values.size() == length);
    }
  }
  CHECK_THROWS_WITH(describe({}, {}), mentions("no points"));
}

TEST_CASE("SAP of the highest degree stays finite on degenerate clouds") {
  const char* curve = GENERATE("polynomial", "spline");
  for (const Cloud& cloud : test::degenerate_clouds()) {
    CHECK(
        Vector{global("sap", cloud, {{"degree", "10"}, {"curve", curve}, {"cut_lengths", "true"}})}
            .finite());
  }
}

}  // namespace
}  // namespace descry
