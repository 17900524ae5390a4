#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

#include <Eigen/Geometry>

#include <descry/depth_camera.hpp>

namespace descry {
namespace {

using Eigen::Vector3d;

constexpr double radians_per_degree = std::numbers::pi / 180;

/// A rectangle of pixels, ends included.
struct PixelWindow {
  int left = 0, top = 0, right = -1, bottom = -1;

  bool empty() const { return right < left || bottom < top; }
  std::size_t width() const { return right - left + 1; }
  std::size_t size() const { return width() * (bottom - top + 1); }
};

/// A vertex as (u z, v z, z), which is linear in space and so needs no clipping at the camera, and
/// its pixel (u, v).
struct ProjectedVertex {
  Vector3d scaled;
  Eigen::Vector2d pixel;
};

/// The part of `limits` that the vertices' hull may cover.
PixelWindow window_around(const auto& vertices, const PixelWindow& limits) {
  constexpr double slack = 1e-6;  // The edges decide about a pixel that lies on a vertex.
  Eigen::AlignedBox2d box;
  bool behind = false;
  for (const ProjectedVertex& vertex : vertices) {
    if (vertex.scaled.z() > 0) {
      box.extend(vertex.pixel);
    } else {
      behind = true;
    }
  }
  if (box.isEmpty()) return {};
  if (behind) return limits;
  const auto first = [](double at, int low, int high) {
    return static_cast<int>(std::ceil(std::clamp<double>(at - slack, low, high + 1)));
  };
  const auto last = [](double at, int low, int high) {
    return static_cast<int>(std::floor(std::clamp<double>(at + slack, low - 1, high)));
  };
  return {first(box.min().x(), limits.left, limits.right),
          first(box.min().y(), limits.top, limits.bottom),
          last(box.max().x(), limits.left, limits.right),
          last(box.max().y(), limits.top, limits.bottom)};
}

struct DepthBuffer {
  PixelWindow window;
  /// Of the nearest surface at each pixel; 0 where there is none.
  std::vector<float> inverse_depths = std::vector<float>(window.size());
  std::vector<std::uint32_t> triangles = std::vector<std::uint32_t>(window.size());

  /// Olano and Greer's rasteriser in homogeneous coordinates. Two triangles get the same crossings
  /// for the edge that they share, so no pixel falls between them.
  void draw(const std::array<ProjectedVertex, 3>& corners, std::uint32_t triangle) {
    const PixelWindow box = window_around(corners, window);
    if (box.empty()) return;
    const Vector3d &a = corners[0].scaled, &b = corners[1].scaled, &c = corners[2].scaled;
    const Vector3d normal = (b - a).cross(c - a);
    const double volume = normal.dot(a);
    if (!std::isnormal(volume)) return;
    const double side = volume > 0 ? 1 : -1;
    const std::array<Vector3d, 3> edges{side * a.cross(b), side * b.cross(c), side * c.cross(a)};
    const Vector3d plane = normal / volume;

    for (int v = box.top; v <= box.bottom; ++v) {
      double from = box.left, to = box.right;
      for (const Vector3d& edge : edges) {
        const double offset = edge.y() * v + edge.z();
        if (edge.x() > 0) from = std::max(from, -offset / edge.x());
        if (edge.x() < 0) to = std::min(to, -offset / edge.x());
        if (edge.x() == 0 && offset < 0) to = -1;
      }
      if (from > to) continue;
      const std::size_t row = (v - window.top) * window.width();
      for (int u = static_cast<int>(std::ceil(from)); u <= to; ++u) {
        const auto inverse_depth = static_cast<float>(plane.x() * u + plane.y() * v + plane.z());
        const std::size_t pixel = row + (u - window.left);
        if (inverse_depth > inverse_depths[pixel]) {
          inverse_depths[pixel] = inverse_depth;
          triangles[pixel] = triangle;
        }
      }
    }
  }
};

}  // namespace

CameraPose CameraPose::orbiting(Vec3 target, double distance, double pan, double tilt) {
  const auto sine = [](double a) { return static_cast<float>(std::sin(a * radians_per_degree)); };
  const auto cosine = [](double a) { return static_cast<float>(std::cos(a * radians_per_degree)); };
  const Vec3 forward = -Vec3{cosine(tilt) * cosine(pan), cosine(tilt) * sine(pan), sine(tilt)};
  const Vec3 right{-sine(pan), cosine(pan), 0};
  return {target - static_cast<float>(distance) * forward, right, cross(forward, right), forward};
}

Rendering DepthCamera::render(const Mesh& mesh, const CameraPose& pose, Random& random) const {
  const auto [fx, fy, cx, cy] = intrinsics;
  std::vector<Vector3d> seen;
  std::vector<ProjectedVertex> projected;
  seen.reserve(mesh.vertices.points.size());
  projected.reserve(mesh.vertices.points.size());
  for (const Vec3 vertex : mesh.vertices.points) {
    const auto [x, y, z] = pose.to_camera(vertex);
    const Vector3d scaled(fx * x + cx * z, fy * y + cy * z, z);
    if (!scaled.allFinite()) throw Error("the mesh or the camera is too far out to be rendered");
    seen.emplace_back(x, y, z);
    projected.push_back({scaled, scaled.head<2>() / z});
  }
  const PixelWindow window = window_around(projected, {0, 0, width - 1, height - 1});
  if (window.empty()) return {{.viewpoint = Vec3{}}};
  DepthBuffer buffer{window};
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.triangles[i];
    buffer.draw({projected.at(a), projected.at(b), projected.at(c)}, i);
  }

  const double least_cosine = std::cos(steepest * radians_per_degree);
  Rendering rendering;
  std::vector<float> depths(window.size());
  for (std::size_t pixel = 0; pixel < depths.size(); ++pixel) {
    if (buffer.inverse_depths[pixel] == 0) continue;
    const auto [a, b, c] = mesh.triangles[buffer.triangles[pixel]];
    const Vector3d normal = (seen[b] - seen[a]).cross(seen[c] - seen[a]);
    const auto [row, column] = std::lldiv(pixel, window.width());
    const Vector3d ray((column + window.left - cx) / fx, (row + window.top - cy) / fy, 1);
    if (std::abs(normal.dot(ray)) < least_cosine * normal.norm() * ray.norm()) continue;
    double depth = 1. / buffer.inverse_depths[pixel];
    if (noise > 0) depth += noise * depth * depth * random.normal();
    if (depth < std::numeric_limits<float>::min() ||
        depth * ray.norm() > std::numeric_limits<float>::max() / 2) {
      continue;
    }
    depths[pixel] = static_cast<float>(depth);
    rendering.triangles.push_back(buffer.triangles[pixel]);
  }
  rendering.cloud =
      cloud_from_depth({depths.data(), window.width(), depths.size() / window.width(), 1},
                       {fx, fy, cx - window.left, cy - window.top});
  return rendering;
}

}  // namespace descry
