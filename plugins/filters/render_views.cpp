#include <algorithm>

#include <fmt/core.h>

#include <descry/depth_camera.hpp>
#include <descry/parallel.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

/// A ball around a mesh's triangles, about the middle of their box.
struct BoundingBall {
  Vec3 centre;
  double radius = 0;

  explicit BoundingBall(const Mesh& mesh) {
    const auto each_corner = [&](const auto& visit) {
      for (const auto [a, b, c] : mesh.triangles) {
        for (const std::uint32_t corner : {a, b, c}) visit(mesh.vertices.points.at(corner));
      }
    };
    Vec3 low{INFINITY, INFINITY, INFINITY}, high = -low;
    each_corner([&](Vec3 p) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    });
    centre = 0.5F * (low + high);
    each_corner([&](Vec3 p) { radius = std::max<double>(radius, norm(p - centre)); });
  }
};

struct RenderViews {
  std::vector<double> pans{0, 30, 60, 90, 120, 150, 180, 210, 240, 270, 300, 330};
  std::vector<double> tilts{-90, -45, 0, 45, 90};
  std::string up = "z";
  int pixels = 128;
  std::optional<Length> distance;
  Length noise = metres(0);

  static void declare(Declaration<RenderViews>& stage) {
    stage.filter("render_views",
                 "Views of a mesh by a virtual depth camera, each in the camera frame with the "
                 "attributes pan and tilt. By default the 38 views of the SAP paper.");
    stage.parameter("pans", &RenderViews::pans, "Angles about the up axis.")
        .between(-360, 360)
        .unit("degrees");
    stage
        .parameter(
            "tilts", &RenderViews::tilts,
            "Angles above the horizon. Each is taken at every pan, but -90 and 90 only once.")
        .between(-90, 90)
        .unit("degrees");
    stage.parameter("up", &RenderViews::up, "The mesh's upward axis.").one_of({"x", "y", "z"});
    stage.parameter("pixels", &RenderViews::pixels, "Width of the image, which the mesh just fits.")
        .between(8, 4096);
    stage
        .parameter("distance", &RenderViews::distance,
                   "From the camera to the mesh's centre. By default 6 times the mesh's radius.")
        .above(0);
    stage.parameter("noise", &RenderViews::noise, "Standard deviation of a depth at that distance.")
        .at_least(0);
  }

  void validate() const {
    constexpr std::size_t most_views = 100'000;
    if (pans.empty() || tilts.empty() || pans.size() * tilts.size() > most_views) {
      throw Error(fmt::format("pans and tilts must give from 1 to {} views", most_views));
    }
  }

  Children<Cloud> operator()(const Mesh& mesh, Random& random) const {
    const BoundingBall ball(mesh);
    if (!std::isnormal(ball.radius)) throw Error("the mesh has no measurable size");
    const double range = distance ? distance->metres() : 6 * ball.radius;
    if (range <= ball.radius) {
      throw Error(fmt::format(
          "a distance of {:g} m is inside the mesh, whose radius is {:g} m; raise it, or set the "
          "data's unit",
          range, ball.radius));
    }
    const double focal_length = pixels / 2. / std::tan(std::asin(ball.radius / range));
    const double middle = (pixels - 1) / 2.;
    const DepthCamera camera{pixels,
                             pixels,
                             {focal_length, focal_length, middle, middle},
                             noise.metres() / (range * range)};

    std::vector<std::pair<double, double>> angles;
    for (const double tilt : tilts) {
      for (const double pan : pans) {
        angles.emplace_back(pan, tilt);
        if (std::abs(tilt) == 90) break;
      }
    }
    Children<Cloud> views(angles.size());
    parallel_each(angles.size(), [&](std::size_t i) {
      const auto [pan, tilt] = angles[i];
      const CameraPose orbit = CameraPose::orbiting({}, range, pan, tilt);
      const CameraPose pose{ball.centre + from_z_up(orbit.position), from_z_up(orbit.right),
                            from_z_up(orbit.down), from_z_up(orbit.forward)};
      Random own = random.fork(i);
      views[i].value = camera.render(mesh, pose, own).cloud;
      views[i].attributes.set("pan", pan);
      views[i].attributes.set("tilt", tilt);
    });
    // A sheet has no view from its edge.
    std::erase_if(views, [](const Child<Cloud>& view) { return view.value.points.empty(); });
    if (views.empty()) throw Error("no view shows any of the mesh; try other tilts or more pixels");
    return views;
  }

  Vec3 from_z_up(Vec3 v) const {
    return up == "z" ? v : up == "y" ? Vec3{v.y, v.z, v.x} : Vec3{v.z, v.x, v.y};
  }
};

DESCRY_STAGE(RenderViews)

}  // namespace
}  // namespace descry
