#include <algorithm>
#include <numeric>

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/surfaces.hpp"

namespace descry {
namespace {

struct PatchBlock {
  std::string name;
  Harness::Parameters parameters = {};

  std::vector<float> of(const Value& patches) const {
    const Value result = test::stage(name, parameters).transform({patches});
    const auto* features = result.get_if<LocalFeatures>();
    return features ? features->matrix.values : result.as<Vector>().values;
  }
  std::vector<float> of(const Cloud& cloud, const Harness::Parameters& form = {}) const {
    return of(test::stage("patches", form).transform({Value::of(cloud)}));
  }
};

const Harness::Parameters as_view{{"view", "true"}};
const std::vector<PatchBlock> blocks_for_any_turn{
    {"relief"},
    {"ring_harmonics"},
    {"patch_features"},
    {"point_pairs", {{"slope", "3"}, {"heights", "3"}}},
    {"pooled_normals", {{"grid", "rings"}, {"cells", "[3, 4]"}}}};
const std::vector<PatchBlock> blocks_on_grids{
    {"distance_field"},
    {"pooled_normals", {{"diagonals", "true"}}},
    {"pooled_normals", {{"grid", "cube"}, {"scale", "3"}}}};

/// A seat with a back along one side and a lower arm along another: it has no symmetry.
Cloud lopsided_chair(int count, std::uint64_t seed = 0, float back = 1) {
  Random random(seed);
  Cloud cloud;
  for (int i = 0; i < count; ++i) {
    const auto u = static_cast<float>(random.uniform()), v = static_cast<float>(random.uniform());
    const int part = i % 7;
    cloud.points.push_back(part < 3   ? Vec3{u, 0.8F * v, 0}
                           : part < 6 ? Vec3{0, 0.8F * v, back * u}
                                      : Vec3{u, 0, 0.3F * v});
  }
  return cloud;
}

/// A depth image z(x, y), 10 m before the camera.
Cloud facing_camera(const auto& depth) {
  Cloud cloud = test::height_field(60, depth);
  cloud.viewpoint = Vec3{0, 0, -10};
  return cloud;
}

double sum_of_squares(const std::vector<float>& values, std::size_t first = 0,
                      std::size_t step = 1) {
  double sum = 0;
  for (std::size_t i = first; i < values.size(); i += step) sum += values[i] * values[i];
  return sum;
}

TEST_CASE("concat joins, weighs and keeps blocks") {
  const Vector a{{1, 2}}, b{{3, 4, 5}, {1, 2}};
  const auto joined = test::stage("concat", {{"weights", "[2, 0.5]"}}).run<Vector>(a, b);
  CHECK(joined.values == std::vector{2.F, 4.F, 1.5F, 2.F, 2.5F});
  CHECK(joined.blocks == std::vector<std::uint32_t>{2, 1, 2});
  CHECK(test::stage("concat").run<Vector>(b, a).values == std::vector{3.F, 4.F, 5.F, 1.F, 2.F});
  CHECK_THROWS_WITH(test::stage("concat", {{"weights", "1"}}).run<Vector>(a, b),
                    mentions("each of the 2 vectors"));
}

TEST_CASE("size gives a sphere's radius and area and a sheet's spans, at any scale and density") {
  const auto [radius, count] = GENERATE(std::pair(0.002F, 3000), std::pair(50.F, 100'000));
  const auto whole = PatchBlock{"size"}.of(test::random_sphere(count, radius));
  CHECK(std::exp(whole[0]) == Approx(radius).epsilon(0.01));
  CHECK(std::exp(whole[1]) == Approx(radius * std::sqrt(4 * std::numbers::pi)).epsilon(0.05));

  const Cloud wall = moved(test::height_field(60, [](float, float) { return 0; }),
                           {{radius, 0, 0}, {}, {0, 2 * radius, 0}});
  const auto by_axes = PatchBlock{"size", {{"of", "axes"}}}.of(wall);
  const auto upright = PatchBlock{"size", {{"of", "upright"}}}.of(wall);
  CHECK(std::exp(by_axes[0]) == Approx(4 * radius).epsilon(0.06));
  CHECK(std::exp(upright[0]) == Approx(2 * radius).epsilon(0.06));
  CHECK(upright[6] == Approx(by_axes[0]));
}

TEST_CASE("pooled normals sort a floor, a wall and a pole into their channels") {
  const PatchBlock pooled{"pooled_normals"};
  const Cloud floor = test::height_field(40, [](float, float) { return 0; });
  CHECK(sum_of_squares(pooled.of(floor), 6, 7) > 0.8);
  CHECK(sum_of_squares(pooled.of(floor), 5, 7) < 1e-6);
  CHECK(sum_of_squares(pooled.of(moved(floor, Rotation::about({1, 0, 0}, 90))), 5, 7) > 0.8);
  CHECK(sum_of_squares(pooled.of(floor, {{"up", "y"}}), 5, 7) > 0.8);
  CHECK(sum_of_squares(pooled.of(floor, as_view), 5, 7) > 0.8);
  Cloud pole;
  for (int i = 0; i < 100; ++i) pole.points.push_back({1, 2, static_cast<float>(i)});
  CHECK(sum_of_squares(pooled.of(pole), 3, 7) == Approx(1).epsilon(0.01));
}

TEST_CASE("the distance field of a sphere is the distance to it") {
  const auto field = PatchBlock{"distance_field", {{"cells", "3"}, {"limit", "1"}}}.of(
      test::random_sphere(20'000, 3));
  for (int i = 0; i < 27; ++i) {
    const double from_centre = std::hypot(i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1) / 3;
    CHECK(field.at(i) == Approx(std::abs(from_centre - 0.5)).margin(0.03));
  }
}

TEST_CASE("point pairs follow a sphere's law of distances, and tell convex from concave") {
  const Cloud sphere = test::random_sphere(20'000, 1);
  const auto distances = PatchBlock{"point_pairs", {{"distance", "12"}, {"bend", "1"}}}.of(sphere);
  CHECK(sum_of_squares(distances) == Approx(1).epsilon(1e-4));
  for (int bin = 1; bin < 7; ++bin) {  // The density is d / 2, and a bin is 1/4 wide.
    CHECK(distances[bin] * distances[bin] == Approx((bin + 0.5) / 32).margin(0.01));
  }
  for (const std::string name : {"point_pairs", "relief"}) {
    const auto upper_half = [&](float sign) {
      const auto values =
          PatchBlock{name, name == "relief" ? Harness::Parameters{{"scale", "3"}}
                                            : Harness::Parameters{{"distance", "1"}}}
              .of(facing_camera([=](float x, float y) { return sign * (x * x + y * y) / 2; }),
                  as_view);
      return sum_of_squares(values, values.size() * 4 / 7 + (name == "relief" ? 0 : 1));
    };
    CAPTURE(name);
    CHECK(upper_half(1) < 0.02);
    CHECK(upper_half(-1) > 0.25);
  }
  CHECK_THROWS_WITH(test::stage("point_pairs", {{"heights", "200"}}), mentions("set some to 1"));
}

TEST_CASE("roughness finds the degree of a surface") {
  const auto errors = PatchBlock{"roughness", {{"degrees", "[1, 2, 4]"}}}.of(
      facing_camera([](float x, float y) { return (std::pow(x, 4) + y * y) / 2; }), as_view);
  CHECK(std::exp(errors[1]) > 0.1);
  CHECK(std::exp(errors[5]) == Approx(0.04).margin(0.03));
  CHECK(std::exp(errors[9]) < 0.004);
}

TEST_CASE("ring harmonics count a shape's sides") {
  Cloud star;
  for (const Vec3 p : test::height_field(20, [](float, float) { return 0; }).points) {
    for (const double degrees : {0, 120, 240}) {
      star.points.push_back(Rotation::about({0, 0, 1}, degrees)({p.x + 1.5F, 0, p.y}));
    }
  }
  const auto terms =
      PatchBlock{"ring_harmonics", {{"rings", "1"}, {"layers", "1"}}}.of(star, {{"cell", "0.03"}});
  CHECK(terms[5] == Approx(1).margin(0.01));
  for (const int other : {0, 1, 2, 3, 4, 6, 7}) CHECK(terms[other] < 0.3);
}

TEST_CASE("descriptors of patches ignore place and scale, and the turns that they promise to") {
  const Cloud chair = lopsided_chair(1500);
  const Rotation turn = Rotation::about({0, 0, 1}, GENERATE(37, 200));
  const Cloud turned = moved(chair, turn, {}, {3, -2, 1});
  const Cloud larger = moved(chair, {{1024, 0, 0}, {0, 1024, 0}, {0, 0, 1024}}, {1, 2, 3});
  const auto headed = [](const Cloud& cloud) {
    return test::stage("heading_align")
        .transform({test::stage("patches").transform({Value::of(cloud)})});
  };
  for (const PatchBlock& block : blocks_for_any_turn) {
    CAPTURE(block.name);
    CHECK(test::relative_error(block.of(turned), block.of(chair)) < 0.03);
    CHECK(test::relative_error(block.of(larger), block.of(chair)) < 0.01);
  }
  for (const PatchBlock& block : blocks_on_grids) {
    CAPTURE(block.name);
    CHECK(test::relative_error(block.of(turned), block.of(chair)) > 0.2);
    CHECK(test::relative_error(block.of(larger), block.of(chair)) < 0.01);
    CHECK(test::relative_error(block.of(headed(turned)), block.of(headed(chair))) < 0.01);
    const Cloud mirrored = moved(chair, {{-1, 0, 0}});
    CHECK(test::relative_error(block.of(headed(mirrored)), block.of(headed(chair))) < 0.01);
  }
}

TEST_CASE("a view's descriptors ignore where it is in the image, and some its roll") {
  const Cloud view =
      moved(facing_camera([](float x, float y) { return std::sin(2 * x + y) / 3 + x * y / 5; }), {},
            {0, 0, -10});
  const Cloud aside = moved(view, Rotation::about({0, 1, 0}, 25));
  const Cloud rolled = moved(aside, Rotation::about({0, 0, 1}, 70));
  for (const PatchBlock& block : blocks_on_grids) {
    CHECK(test::relative_error(block.of(aside, as_view), block.of(view, as_view)) < 0.01);
  }
  for (const PatchBlock& block :
       std::vector<PatchBlock>{{"size"},
                               {"roughness"},
                               {"relief"},
                               {"patch_features", {{"pose", "false"}}},
                               {"point_pairs", {{"length", "4"}, {"skew", "3"}, {"twist", "3"}}}}) {
    CAPTURE(block.name);
    CHECK(test::relative_error(block.of(rolled, as_view), block.of(view, as_view)) < 0.01);
  }
}

TEST_CASE("a hundred times the points change a grid less than another shape does") {
  for (const PatchBlock& block : blocks_on_grids) {
    const auto usual = block.of(lopsided_chair(1000));
    CAPTURE(block.name);
    CHECK(test::relative_error(block.of(lopsided_chair(100'000, 1)), usual) <
          test::relative_error(block.of(lopsided_chair(1000, 1, 0.3F)), usual));
  }
}

TEST_CASE("degenerate clouds give finite descriptors, or an error if they have no size") {
  std::vector<PatchBlock> blocks{
      {"size"},
      {"size", {{"of", "upright"}}},
      {"roughness", {{"degrees", "8"}}},
      {"point_pairs", {{"length", "4"}, {"angles", "3"}, {"twist", "3"}}}};
  blocks.insert(blocks.end(), blocks_for_any_turn.begin(), blocks_for_any_turn.end());
  blocks.insert(blocks.end(), blocks_on_grids.begin(), blocks_on_grids.end());
  const Harness make = test::stage("patches", {{"view", GENERATE("true", "false")}});
  for (const Cloud& cloud : test::degenerate_clouds()) {
    if (cloud.points.front() == cloud.points.back()) {
      CHECK_THROWS_WITH(make.transform({Value::of(cloud)}), mentions("two distinct points"));
      continue;
    }
    const Value patches =
        test::stage("heading_align").transform({make.transform({Value::of(cloud)})});
    for (const PatchBlock& block : blocks) {
      CAPTURE(block.name, cloud.points.size());
      CHECK(std::isfinite(sum_of_squares(block.of(patches))));
    }
  }
  CHECK_THROWS_AS(make.transform({Value::of(Cloud{})}), Error);
}

}  // namespace
}  // namespace descry
