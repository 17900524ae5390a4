#include "local/frame.hpp"

#include <algorithm>

#include <Eigen/Eigenvalues>

#include "local/sphere_kernel.hpp"

namespace descry {
namespace {

/// When the sides hold equally many, the five points of middling distance decide.
bool middle_points_ahead(Vec3 centre, const PointColumns& near, Vec3 axis) {
  std::vector<std::pair<float, float>> by_distance;
  for (std::size_t i = 0; i < near.size; ++i) {
    const Vec3 offset = near.point(i) - centre;
    if (dot(offset, offset) > 0) by_distance.emplace_back(dot(offset, offset), dot(offset, axis));
  }
  if (by_distance.size() < 5) return true;
  const auto first = by_distance.begin() + std::ssize(by_distance) / 2 - 2;
  std::ranges::nth_element(by_distance, first);
  std::partial_sort(first, first + 5, by_distance.end());
  return std::count_if(first, first + 5, [](auto point) { return point.second > 0; }) >= 3;
}

}  // namespace

std::optional<LocalFrame> local_frame(Vec3 centre, const PointColumns& near, float radius) {
  const WeightedScatter s = weighted_scatter(centre, near, radius);
  const Eigen::Matrix3d matrix{{s.xx, s.xy, s.xz}, {s.xy, s.yy, s.yz}, {s.xz, s.yz, s.zz}};
  if (s.count < 5 || !matrix.allFinite()) return std::nullopt;
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  const Eigen::Matrix3f vectors = solver.computeDirect(matrix).eigenvectors().cast<float>();
  const auto turned = [&](int column) {
    const Vec3 axis{vectors(0, column), vectors(1, column), vectors(2, column)};
    const std::size_t behind = count_behind(centre, near, axis);
    const bool keep =
        2 * behind == s.count ? middle_points_ahead(centre, near, axis) : 2 * behind < s.count;
    return keep ? axis : -axis;
  };
  const Vec3 x = turned(2), z = turned(0);
  if (!is_finite(x) || !is_finite(z)) return std::nullopt;
  return LocalFrame{centre, x, cross(z, x), z};
}

}  // namespace descry
