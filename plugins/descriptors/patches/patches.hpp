#pragma once

#include <array>
#include <span>
#include <vector>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {

/// The surface within some radius of a point. Lengths are in that radius.
struct Patch {
  static constexpr bool packed = true;

  /// The directions of least and of most spread, or zero where there is none. In a view the normal
  /// faces the camera; every other sign is arbitrary.
  Vec3 normal, tangent;
  /// From the point to the patch's centroid.
  Vec3 offset;
  /// The standard deviations along its principal axes, largest first.
  float length = 0, width = 0, thickness = 0;
  /// The area of a disc of that radius, divided among the patch's points.
  float area_per_point = 0;

  // Each runs from 0 to 1. A lone point counts as a line.
  float roundness() const { return width / (length + 1e-4F); }
  float scatter() const { return thickness / (length + 1e-4F); }
};

/// A cloud in a standard form, whatever its place, size and density: thinned evenly, centred,
/// scaled to a root-mean-square radius of 1, and turned so that z is up. A view is seen along y.
struct Patches {
  static constexpr TypeName type{"patches"};
  /// Each scale's radius is twice that of the one before.
  static constexpr int scale_count = 3;

  std::vector<Vec3> points;
  /// A patch for each point, at each scale.
  std::vector<std::vector<Patch>> scales;
  /// The box that holds all but a few outermost points. No side is zero.
  Vec3 middle, sides;
  /// The unit of length, in metres.
  float unit = 1;
  /// The finest scale's radius.
  float radius = 1;
  bool is_view = false;

  void fit_box();
  /// The surface that a point stands for, and their sum, in squares of `radius`. Weighing points by
  /// it undoes uneven sampling.
  float area(std::size_t point) const { return scales.front()[point].area_per_point; }
  float total_area() const;
  /// From 0 to 1 along each side of the box.
  Vec3 in_box(Vec3 point) const {
    const Vec3 p = point - middle;
    return {p.x / sides.x + 0.5F, p.y / sides.y + 0.5F, p.z / sides.z + 0.5F};
  }
  /// The part of a direction that lies along a normal, from -1 to 1. On a whole shape, whose
  /// normals have no sign, its magnitude is stretched over the same range.
  float along(Vec3 normal, Vec3 direction) const {
    const float part = dot(normal, direction);
    return is_view ? part : 2 * std::abs(part) - 1;
  }

  void fields(auto& archive) { archive(points, scales, middle, sides, unit, radius, is_view); }
  /// The points with their finest normals.
  Export exported() const;
};

/// The values that the given shares, which ascend from 0 to 1, lie below. Reorders `values`.
std::vector<float> quantiles(std::span<float> values, std::span<const float> shares);
/// The same, of the points' coordinates along a direction.
std::vector<float> quantiles(std::span<const Vec3> points, Vec3 direction,
                             std::span<const float> shares);

}  // namespace descry
