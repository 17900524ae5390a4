#include <algorithm>

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/surfaces.hpp"
#include "support/table_scene.hpp"

namespace descry {
namespace {

Cloud aligned(const std::string& aligner, const Cloud& cloud) {
  return test::stage(aligner).run<Cloud>(cloud);
}

std::vector<float> aligned_sap(const std::string& aligner, const Cloud& view) {
  const Cloud cloud = aligned(aligner, test::stage("drop_strays").run<Cloud>(view));
  const char* scale = aligner == "pca_align" ? "pca" : "extent";
  return test::stage("sap", {{"scale", scale}}).run<Vector>(cloud).values;
}

/// Views of the built-in objects whose principal axes are distinct, each with a few far strays.
std::vector<Cloud> distinct_views() {
  std::vector<Cloud> views;
  for (const auto& sample : test::load(test::stage("synthetic", {{"objects", "1"}}), 29)) {
    Cloud view = sample.cloud();
    const Moments m = moments(view.points);
    const auto [l1, l2, l3] = principal_axes(m).variances;
    const double silhouette = std::hypot(m.xx - m.yy, 2 * m.xy) / (m.xx + m.yy);
    if (l2 > 0.8 * l1 || l3 > 0.8 * l2 || silhouette < 0.1) continue;
    view.points.insert(view.points.end(), {{0.3F, 0.1F, 3}, {0.31F, 0.1F, 3}, {-0.4F, 0.3F, 2}});
    views.push_back(view);
  }
  REQUIRE(views.size() >= 6);
  return views;
}

/// Round-off may move a point across the edge of a cut, so a few turns differ a little.
void check_unchanged(std::vector<double> errors) {
  std::ranges::sort(errors);
  CHECK(errors[errors.size() * 8 / 10] < 1e-4);
  CHECK(errors.back() < 0.05);
}

TEST_CASE("SAP after either aligner is unchanged by any roll") {
  const std::string aligner = GENERATE("roll_align", "pca_align");
  std::vector<double> errors;
  for (const Cloud& view : distinct_views()) {
    const std::vector<float> upright = aligned_sap(aligner, view);
    for (int angle = 15; angle < 360; angle += 15) {
      const auto rolled = test::stage("roll", {{"angle", std::to_string(angle)}}).run<Cloud>(view);
      errors.push_back(test::relative_error(aligned_sap(aligner, rolled), upright));
    }
  }
  check_unchanged(errors);
}

TEST_CASE("SAP after pca_align is unchanged by turns that keep the same side toward the camera") {
  std::vector<double> errors;
  Random random(1);
  for (const Cloud& view : distinct_views()) {
    const std::vector<float> upright = aligned_sap("pca_align", view);
    const PrincipalAxes shape = principal_axes(test::stage("drop_strays").run<Cloud>(view).points);
    for (int i = 0; i < 20; ++i) {
      const Vec3 axis = Rotation::about({0, 0, 1}, random.uniform(0, 360))({1, 0, 0});
      const Rotation turn = Rotation::about(axis, random.uniform(-80, 80));
      if (turn(shape.axes[2]).z * shape.axes[2].z < 0.01F) continue;
      const Cloud turned = moved(view, turn, shape.centroid, shape.centroid);
      errors.push_back(test::relative_error(aligned_sap("pca_align", turned), upright));
    }
  }
  REQUIRE(errors.size() > 60);
  check_unchanged(errors);
}

TEST_CASE("most points end at positive x after roll_align, and at negative x after pca_align") {
  Cloud view = test::height_field(20, [](float x, float) { return 0.1 * x; });
  for (Vec3& p : view.points) p.x = std::exp(2 * p.x);
  const auto share = [&](const char* aligner) {
    const Cloud cloud = aligned(aligner, view);
    CHECK(norm(centroid(cloud.points)) < 1e-6);
    CHECK(norm(*cloud.viewpoint - cloud.points[0]) ==
          Approx(norm(*view.viewpoint - view.points[0])));
    return std::ranges::count_if(cloud.points, [](Vec3 p) { return p.x > 0; }) /
           static_cast<double>(cloud.points.size());
  };
  CHECK(share("roll_align") > 0.5);
  CHECK(share("pca_align") < 0.5);
}

TEST_CASE("on a tie the longer tail goes to the minority's side") {
  const Cloud tied{{{5, 0, 0}, {1, 0, 0}, {-3, 0.5F, 0}, {-3, -0.5F, 0}}};
  const Cloud cloud = moved(tied, Rotation::about({0, 0, 1}, GENERATE(0, 70, 180, 250)));
  CHECK(aligned("roll_align", cloud).points[0].x == Approx(-5));
  CHECK(aligned("pca_align", cloud).points[0].x == Approx(5));
}

TEST_CASE("a cuboid's PCA frame stays steady while the camera goes round it") {
  const Mesh cuboid = test::box_mesh({0.06F, 0.1F, 0.02F});
  // The cuboid's own axes ride along as three normals.
  const auto axes_at = [&](double pan, double tilt) {
    Random random(0);
    const auto pose = CameraPose::orbiting({0, 0, 0.02F}, 1, pan, tilt);
    Cloud view = DepthCamera{}.render(cuboid, pose, random).cloud;
    const Rotation to_camera{pose.right, pose.down, pose.forward};
    view.normals = {to_camera({1, 0, 0}), to_camera({0, 1, 0}), to_camera({0, 0, 1})};
    view.normals.resize(view.points.size());
    return aligned("pca_align", view).normals;
  };
  // The viewpoints of the SAP paper's Figure 3, which are up to 49 degrees from the middle one.
  const std::vector<Vec3> middle = axes_at(45, 45);
  for (int step = 0; step < 40; ++step) {
    const auto [row, column] = std::div(step, 8);
    const std::vector<Vec3> axes = axes_at(5.625 + 11.25 * column, 15 + 15 * row);
    CAPTURE(step);
    for (int i = 0; i < 3; ++i) CHECK(dot(axes[i], middle[i]) > std::cos(radians(15)));
  }
}

TEST_CASE("aligners keep degenerate clouds whole, and refuse an empty one") {
  const std::string aligner = GENERATE("roll_align", "pca_align");
  for (const Cloud& cloud : test::degenerate_clouds()) {
    const Cloud result = aligned(aligner, cloud);
    CHECK(result.finite());
    CHECK(norm(result.points.back() - result.points[0]) ==
          Approx(norm(cloud.points.back() - cloud.points[0])).epsilon(1e-4));
    CHECK(test::stage(aligner).draw({Value::of(cloud)}).lines.size() == 3);
  }
  CHECK_THROWS_WITH(aligned(aligner, {}), mentions("no points"));
}

}  // namespace
}  // namespace descry
