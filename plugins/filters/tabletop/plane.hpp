#pragma once

#include <descry/geometry.hpp>

namespace descry {

/// The length of an evenly filled stretch that has this variance.
inline float extent_of(double variance) { return static_cast<float>(std::sqrt(12 * variance)); }

struct Plane {
  Vec3 point, normal;

  float height(Vec3 p) const { return dot(p - point, normal); }
  Plane facing(Vec3 eye) const { return {point, height(eye) < 0 ? -normal : normal}; }
  /// Turns the normal onto z.
  Rotation frame() const {
    const Vec3 x = unit(cross(normal, std::abs(normal.x) < 0.7F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    return {x, cross(normal, x), normal};
  }

  static Plane fitted(std::span<const Vec3> points) {
    const PrincipalAxes shape = principal_axes(points);
    return {shape.centroid, shape.axes[2]};
  }
};

}  // namespace descry
