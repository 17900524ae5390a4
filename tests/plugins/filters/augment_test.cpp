#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/surfaces.hpp"

namespace descry {
namespace {

TEST_CASE("mirror reflects a view about its camera and a shape about its centre") {
  Cloud cloud{.points = {{1, 2, 3}, {3, 6, 3}}, .normals = {{1, 0, 0}, {0, 1, 0}}};
  const auto images = test::stage("mirror", {{"axes", "[x, y]"}}).split<Cloud>(cloud);
  REQUIRE(images.size() == 3);
  CHECK(images[0].value.points == cloud.points);
  CHECK(images[1].value.points == std::vector<Vec3>{{3, 2, 3}, {1, 6, 3}});
  CHECK(images[2].value.normals == std::vector<Vec3>{{1, 0, 0}, {0, -1, 0}});
  CHECK(*images[2].attributes.find("mirror") == "y");

  cloud.viewpoint = Vec3{};
  const Cloud image = test::stage("mirror").split<Cloud>(cloud).at(1).value;
  CHECK(image.points == std::vector<Vec3>{{-1, 2, 3}, {-3, 6, 3}});
  CHECK(image.viewpoint == cloud.viewpoint);
}

TEST_CASE("augment's copies stay within their limits, and their normals on the surface") {
  Cloud slope = test::height_field(10, [](float x, float y) { return x + 2 * y; });
  slope.normals.assign(slope.points.size(), unit({1, 2, -1}));
  const auto copies = test::stage("augment", {{"copies", "20"}, {"scale", "2"}, {"stretch", "1.5"}})
                          .split<Cloud>(slope);
  REQUIRE(copies.size() == 21);
  CHECK(copies[0].value.points == slope.points);
  const auto diagonal = [](const Cloud& cloud) {
    return cloud.points.back() - cloud.points.front();
  };
  for (const auto& [copy, attributes] : std::span(copies).subspan(1)) {
    CHECK(copy.points != slope.points);
    CHECK(std::abs(std::log(norm(diagonal(copy)) / norm(diagonal(slope)))) < std::log(3));
    CHECK(norm(centroid(copy.points)) < 1e-5);
    CHECK(dot(copy.normals[0], unit(diagonal(copy))) == Approx(0).margin(1e-5));
  }
  for (const auto& [copy, attributes] :
       test::stage("augment", {{"copies", "20"}, {"thin", "4"}}).split<Cloud>(slope)) {
    CHECK(copy.points.size() >= 25);
    CHECK((copy.points.size() < 100 || attributes.number("copy") == 0));
  }
}

}  // namespace
}  // namespace descry
