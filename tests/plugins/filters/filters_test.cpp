#include <algorithm>

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/surfaces.hpp"

namespace descry {
namespace {

Cloud filtered(const std::string& name, const Cloud& cloud,
               const Harness::Parameters& parameters = {}) {
  return test::stage(name, parameters).run<Cloud>(cloud);
}

Cloud flat_square() {
  return test::height_field(40, [](float, float) { return 0; });
}

TEST_CASE("drop_strays keeps a ladle's handle and drops the background") {
  Cloud ladle = test::random_sphere(2000, 0.03F);
  for (int i = 0; i < 150; ++i) ladle.points.push_back({0.03F + 0.002F * i, 0, 0});
  Cloud view = ladle;
  const int leaked = GENERATE(1, 30, 700);
  for (const Vec3 p : test::random_sphere(leaked, 0.02F).points)
    view.points.push_back(p + Vec3{0, 0, 1.5F});
  view.points.push_back({0, 0.15F, 0});
  CHECK(filtered("drop_strays", view).points == ladle.points);
}

TEST_CASE("drop_strays keeps a large part that is only a little apart") {
  Cloud cloud = test::random_sphere(2000, 0.03F);
  for (const Vec3 p : test::random_sphere(500, 0.02F).points)
    cloud.points.push_back(p + Vec3{0.13F, 0, 0});
  CHECK(filtered("drop_strays", cloud).points == cloud.points);
}

TEST_CASE("drop_strays hardly touches whole shapes", "[data]") {
  std::size_t before = 0, after = 0;
  for (const auto& shape : test::load(test::shared("data/modelnet10"), 10)) {
    before += shape.cloud().points.size();
    after += filtered("drop_strays", shape.cloud()).points.size();
  }
  CHECK(after > 0.9995 * before);
}

TEST_CASE("voxel_grid averages points, normals and colours, even with a far outlier") {
  const Cloud cloud{{{0.1F, 0.2F, 0.5F}, {-0.5F, 0, 0}, {0.3F, 0.4F, 0.5F}, {1e20F, 0, 0}},
                    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, 1}},
                    {{10, 0, 255}, {}, {20, 0, 255}, {}}};
  const Cloud result = filtered("voxel_grid", cloud, {{"size", "1 m"}});
  REQUIRE(result.points.size() == 3);
  CHECK(norm(result.points[0] - Vec3{0.2F, 0.3F, 0.5F}) < 1e-6);
  CHECK(norm(result.normals[0] - unit({1, 1, 0})) < 1e-6);
  CHECK(result.colours[0] == Colour{15, 0, 255});
}

TEST_CASE("crop takes map coordinates, and says where the cloud is when it leaves nothing") {
  Cloud cloud = flat_square();
  cloud.origin = {5e6, 0, 0};
  CHECK(filtered("crop", cloud, {{"x", "[5000000, 5000002]"}, {"y", "[0, 2 m]"}}).points.size() ==
        400);
  CHECK(filtered("crop", cloud, {{"y", "[-50 cm, 2]"}, {"invert", "true"}}).points.size() == 400);
  CHECK_THROWS_WITH(filtered("crop", cloud, {{"x", "[0, 1]"}}),
                    mentions("x [4999999.000, 5000001.000]"));
  CHECK_THROWS_WITH(test::stage("crop", {{"z", "[2, 1]"}}), mentions("the lower first"));
}

TEST_CASE("subsample keeps a share, a count, or what a farther camera would see") {
  CHECK(filtered("subsample", flat_square(), {{"fraction", "0.1"}}).points.size() == 160);
  CHECK(filtered("subsample", flat_square(), {{"distance", "2"}}).points.size() == 400);
  CHECK(filtered("subsample", flat_square(), {{"count", "7"}}).points.size() == 7);
  CHECK(filtered("subsample", flat_square(), {{"distance", "1000"}}).points.size() == 1);
}

TEST_CASE("select keeps the views asked for, and says when the data has none") {
  const auto keeps = [](const char* pan, const Harness::Parameters& parameters) {
    Harness select = test::stage("select", parameters);
    select.attributes.set("pan", pan);
    return !select.split<Cloud>(Cloud{}).empty();
  };
  CHECK(keeps("120", {{"every", "40"}}));
  CHECK_FALSE(keeps("130", {{"every", "40"}}));
  CHECK(keeps("-30", {{"every", "40"}, {"offset", "10"}}));
  CHECK(keeps("118", {{"every", "40"}, {"tolerance", "2"}}));
  CHECK_FALSE(keeps("120", {{"every", "40"}, {"max", "90"}}));
  CHECK(keeps("10.0", {{"values", "[10, front]"}}));
  CHECK_FALSE(keeps("back", {{"values", "[10, front]"}}));
  CHECK_THROWS_WITH(keeps("front", {{"min", "0"}}), mentions("need a number"));
  CHECK_THROWS_WITH(keeps("0", {{"attribute", "tilt"}}),
                    mentions("known \"tilt\", and the data has only pan"));
}

TEST_CASE("tilt gives a copy for each angle, with the cosine's share of the points") {
  const Cloud square = flat_square();
  const auto copies = test::stage("tilt", {{"angle", "[0, 60]"}}).split<Cloud>(square);
  REQUIRE(copies.size() == 2);
  CHECK(copies[0].value.points.size() == 1600);
  const Cloud& tilted = copies[1].value;
  CHECK(tilted.points.size() == 800);
  CHECK(std::abs(principal_axes(tilted.points).axes[2].z) == Approx(0.5));
  CHECK(tilted.points[0].z < 0);  // The top of the image comes nearer.
  CHECK(tilted.viewpoint == square.viewpoint);
  CHECK(copies[1].attributes.number("tilt") == 60);
}

TEST_CASE("roll turns about the camera's axis, by default through the whole circle") {
  const Cloud cloud{.points = {{1, 0, 2}}, .viewpoint = Vec3{}};
  CHECK(norm(filtered("roll", cloud, {{"angle", "90"}}).points[0] - Vec3{0, 1, 2}) < 1e-6);
  Harness roll = test::stage("roll");
  std::vector<Vec3> ends;
  for (; roll.seed < 400; ++roll.seed) ends.push_back(roll.run<Cloud>(cloud).points[0]);
  CHECK(norm(centroid(ends) - Vec3{0, 0, 2}) < 0.12);
}

TEST_CASE("noise has the deviation asked for, and can keep to the rays") {
  const Cloud copies{.points = std::vector(4000, Vec3{0, 0, 1}), .viewpoint = Vec3{}};
  const Moments all = moments(filtered("noise", copies, {{"sigma", "1 cm"}}).points);
  CHECK(all.xx == Approx(1e-4).epsilon(0.1));
  const Moments ray =
      moments(filtered("noise", copies, {{"sigma", "1 cm"}, {"along", "ray"}}).points);
  CHECK(ray.xx == 0);
  CHECK(ray.zz == Approx(1e-4).epsilon(0.1));
}

TEST_CASE("occlude hides an exact share from one side") {
  const Cloud rest =
      filtered("occlude", flat_square(), {{"fraction", "0.25"}, {"direction", "90"}});
  CHECK(rest.points.size() == 1200);
  CHECK(bounds(rest.points).max.y < 0.5);
}

TEST_CASE("filters leave some finite points of a degenerate cloud") {
  const std::string name = GENERATE("drop_strays", "voxel_grid", "crop", "subsample",
                                    "statistical_outliers", "roll", "noise", "occlude");
  for (const Cloud& cloud : test::degenerate_clouds()) {
    CAPTURE(name, cloud.points.size());
    const Cloud result = filtered(name, cloud);
    CHECK(result.finite());
    CHECK_FALSE(result.points.empty());
  }
  if (name != "crop") CHECK(filtered(name, {}).points.empty());
}

}  // namespace
}  // namespace descry
