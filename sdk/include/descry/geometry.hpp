#pragma once

#include <array>
#include <numbers>
#include <span>

#include <descry/cloud.hpp>

namespace descry {

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// The unit vector along `a`; the zero vector stays as it is.
inline Vec3 unit(Vec3 a) {
  const float length = norm(a);
  return length > 0 ? (1 / length) * a : a;
}

/// Throws an `Error` that says so if the cloud is empty.
void require_points(const Cloud& cloud);

struct Bounds {
  Vec3 min, max;
};

// Each of these is zero where there are no points.
Bounds bounds(std::span<const Vec3> points);
Vec3 centroid(std::span<const Vec3> points);

struct Moments {
  Vec3 centroid;
  /// The covariance, with divisor N.
  double xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0;
};

Moments moments(std::span<const Vec3> points);

/// The eigenvectors and eigenvalues of the covariance, largest first.
struct PrincipalAxes {
  Vec3 centroid;
  /// Right-handed unit vectors, otherwise of arbitrary sign.
  std::array<Vec3, 3> axes;
  std::array<double, 3> variances{};
};

PrincipalAxes principal_axes(const Moments& moments);
inline PrincipalAxes principal_axes(std::span<const Vec3> points) {
  return principal_axes(moments(points));
}

/// A rotation matrix by rows: the directions that it turns onto x, y and z.
struct Rotation {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};

  /// By the right-hand rule.
  static Rotation about(Vec3 axis, double degrees);
  Vec3 operator()(Vec3 a) const { return {dot(x, a), dot(y, a), dot(z, a)}; }
};

/// The cloud turned about the point `from`, which ends at `to`. Its normals and viewpoint go along.
Cloud moved(Cloud cloud, const Rotation& rotation, Vec3 from = {}, Vec3 to = {});

}  // namespace descry
