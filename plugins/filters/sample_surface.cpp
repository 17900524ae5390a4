#include <cmath>

#include <descry/plugin.hpp>

namespace descry {
namespace {

/// A place on a triangle, as a weight for each corner.
struct SurfacePoint {
  Mesh::Triangle corners;
  float a, b, c;

  Vec3 blend(const std::vector<Vec3>& values) const {
    return a * values[corners.a] + b * values[corners.b] + c * values[corners.c];
  }
  Colour blend(const std::vector<Colour>& values) const {
    const auto channel = [&](std::uint8_t Colour::*part) {
      return static_cast<std::uint8_t>(std::lround(a * (values[corners.a].*part) +
                                                   b * (values[corners.b].*part) +
                                                   c * (values[corners.c].*part)));
    };
    return {channel(&Colour::red), channel(&Colour::green), channel(&Colour::blue)};
  }
};

struct SampleSurface {
  int points = 4096;

  static void declare(Declaration<SampleSurface>& stage) {
    stage.filter("sample_surface",
                 "Random points on a mesh, evenly by area. Added wherever a mesh meets a stage "
                 "that wants a cloud.");
    stage.parameter("points", &SampleSurface::points, "Number of points.").between(1, 1e8);
    stage.default_converter();
  }

  Cloud operator()(const Mesh& mesh, Random& random) const {
    const Cloud& vertices = mesh.vertices;
    std::vector<double> area_so_far;
    area_so_far.reserve(mesh.triangles.size());
    double area = 0;
    for (const auto [a, b, c] : mesh.triangles) {
      const Vec3 corner = vertices.points.at(a);
      const Vec3 normal = cross(vertices.points.at(b) - corner, vertices.points.at(c) - corner);
      area_so_far.push_back(area +=
                            std::hypot(double{normal.x}, double{normal.y}, double{normal.z}));
    }
    if (!std::isnormal(area)) {
      throw Error("the mesh has no measurable area; to use its vertices, save it without faces");
    }

    Cloud cloud{.viewpoint = vertices.viewpoint, .origin = vertices.origin};
    cloud.points.reserve(points);
    std::size_t triangle = 0;
    for (int i = 0; i < points; ++i) {
      // One point in each equal share of the area: more even than independent draws, and no search.
      const double place = area * (i + random.uniform()) / points;
      while (area_so_far[triangle] <= place && area_so_far[triangle] < area) ++triangle;
      const auto reach = static_cast<float>(std::sqrt(random.uniform()));
      const auto across = static_cast<float>(random.uniform());
      const SurfacePoint at{mesh.triangles[triangle], 1 - reach, reach * (1 - across),
                            reach * across};
      cloud.points.push_back(at.blend(vertices.points));
      if (!vertices.colours.empty()) cloud.colours.push_back(at.blend(vertices.colours));
      if (!vertices.normals.empty()) {
        const Vec3 normal = at.blend(vertices.normals);
        cloud.normals.push_back(std::isnormal(norm(normal)) ? 1 / norm(normal) * normal : Vec3{});
      }
    }
    return cloud;
  }
};

DESCRY_STAGE(SampleSurface)

}  // namespace
}  // namespace descry
