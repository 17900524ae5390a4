#include <algorithm>

#include <Eigen/Eigenvalues>

#include <descry/error.hpp>
#include <descry/geometry.hpp>

namespace descry {
namespace {

Vec3 narrowed(const Eigen::Vector3d& a) {
  return {static_cast<float>(a.x()), static_cast<float>(a.y()), static_cast<float>(a.z())};
}

}  // namespace

void require_points(const Cloud& cloud) {
  if (cloud.points.empty()) {
    throw Error("the cloud has no points; check the file, and the filters before this stage");
  }
}

Bounds bounds(std::span<const Vec3> points) {
  if (points.empty()) return {};
  Vec3 low = points[0], high = points[0];
  for (const Vec3 p : points) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  return {low, high};
}

Vec3 centroid(std::span<const Vec3> points) {
  if (points.empty()) return {};
  // Four sums side by side, since each addition must wait for the one before.
  Eigen::Matrix<double, 3, 4> sums = Eigen::Matrix<double, 3, 4>::Zero();
  std::size_t i = 0;
  for (; i + 4 <= points.size(); i += 4) {
    sums += Eigen::Map<const Eigen::Matrix<float, 3, 4>>(&points[i].x).cast<double>();
  }
  for (const Vec3 p : points.subspan(i)) sums.col(0) += Eigen::Vector3d(p.x, p.y, p.z);
  return narrowed(sums.rowwise().sum() / static_cast<double>(points.size()));
}

Moments moments(std::span<const Vec3> points) {
  if (points.empty()) return {};
  // Sums about one of the points lose nothing to the cloud's distance from the origin.
  const Eigen::Vector3d first(points[0].x, points[0].y, points[0].z);
  double sx = 0, sy = 0, sz = 0, xx = 0, xy = 0, xz = 0, yy = 0, yz = 0, zz = 0;
  for (const Vec3 p : points) {
    const double x = p.x - first.x(), y = p.y - first.y(), z = p.z - first.z();
    sx += x, sy += y, sz += z;
    xx += x * x, xy += x * y, xz += x * z, yy += y * y, yz += y * z, zz += z * z;
  }
  const auto n = static_cast<double>(points.size());
  const Eigen::Vector3d mean(sx / n, sy / n, sz / n);
  return {narrowed(first + mean),   (xx - sx * mean.x()) / n, (xy - sx * mean.y()) / n,
          (xz - sx * mean.z()) / n, (yy - sy * mean.y()) / n, (yz - sy * mean.z()) / n,
          (zz - sz * mean.z()) / n};
}

PrincipalAxes principal_axes(const Moments& m) {
  const Eigen::Matrix3d covariance{{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}};
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(covariance);
  const Eigen::Vector3d first = solver.eigenvectors().col(2), second = solver.eigenvectors().col(1);
  const Eigen::Vector3d variances = solver.eigenvalues().cwiseMax(0);
  return {m.centroid,
          {narrowed(first), narrowed(second), narrowed(first.cross(second))},
          {variances[2], variances[1], variances[0]}};
}

Rotation Rotation::about(Vec3 axis, double degrees) {
  const Eigen::Matrix3d matrix =
      Eigen::AngleAxisd(radians(degrees), Eigen::Vector3d(axis.x, axis.y, axis.z).normalized())
          .matrix();
  return {narrowed(matrix.row(0)), narrowed(matrix.row(1)), narrowed(matrix.row(2))};
}

Cloud moved(Cloud cloud, const Rotation& rotation, Vec3 from, Vec3 to) {
  const auto move = [=](Vec3 point) { return rotation(point - from) + to; };
  std::ranges::transform(cloud.points, cloud.points.begin(), move);
  std::ranges::transform(cloud.normals, cloud.normals.begin(), rotation);
  if (cloud.viewpoint) cloud.viewpoint = move(*cloud.viewpoint);
  return cloud;
}

}  // namespace descry
