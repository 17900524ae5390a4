#include "synthetic/solids.hpp"

#include <numbers>

namespace descry {

Mesh turned(const std::vector<Ring>& outline, Section section) {
  constexpr std::uint32_t sides = 40;
  const auto squared_off = [&](double x) {
    return std::copysign(std::pow(std::abs(x), 2 / section.squareness), x);
  };
  Mesh mesh;
  const auto rings = static_cast<std::uint32_t>(outline.size());
  for (std::uint32_t side = 0; side < sides; ++side) {
    const double angle = 2 * std::numbers::pi * (side + 0.5) / sides;
    const double x = squared_off(std::cos(angle)),
                 y = section.aspect * squared_off(std::sin(angle));
    for (const auto [radius, height] : outline) {
      mesh.vertices.points.push_back({static_cast<float>(radius * x),
                                      static_cast<float>(radius * y), static_cast<float>(height)});
    }
    for (std::uint32_t ring = 0; ring + 1 < rings; ++ring) {
      const std::uint32_t here = side * rings + ring, next = (side + 1) % sides * rings + ring;
      if (outline[ring].radius > 0) mesh.triangles.push_back({here, next, next + 1});
      if (outline[ring + 1].radius > 0) mesh.triangles.push_back({here, next + 1, here + 1});
    }
  }
  return mesh;
}

std::vector<Ring> smoothed(std::vector<Ring> outline) {
  const auto near_first = [](Ring a, Ring b) {  // Chaikin's rule.
    return Ring{(3 * a.radius + b.radius) / 4, (3 * a.height + b.height) / 4};
  };
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<Ring> cut{outline.front()};
    for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
      cut.push_back(near_first(outline[i], outline[i - 1]));
      cut.push_back(near_first(outline[i], outline[i + 1]));
    }
    cut.push_back(outline.back());
    outline = std::move(cut);
  }
  return outline;
}

void append(Mesh& mesh, const Mesh& part) {
  std::vector<Vec3>& points = mesh.vertices.points;
  const auto first = static_cast<std::uint32_t>(points.size());
  points.insert(points.end(), part.vertices.points.begin(), part.vertices.points.end());
  for (const auto [a, b, c] : part.triangles) {
    mesh.triangles.push_back({first + a, first + b, first + c});
  }
}

double surface_area(const Mesh& mesh) {
  const std::vector<Vec3>& points = mesh.vertices.points;
  double area = 0;
  for (const auto [a, b, c] : mesh.triangles) {
    area += norm(cross(points[b] - points[a], points[c] - points[a])) / 2;
  }
  return area;
}

}  // namespace descry
