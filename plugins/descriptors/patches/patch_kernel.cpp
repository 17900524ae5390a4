#include "patches/patch_kernel.hpp"

#include <Eigen/Eigenvalues>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "patches/patch_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

/// The weighted sums of 1, x, y, z, xx, xy, xz, yy, yz and zz about a point.
std::array<float, 10> weighted_sums(Vec3 point, const PointColumns& near, float radius) {
  const ColumnReader in(near);
  const Vectors centre = splat(point);
  const Floats falloff = splat(1 / (radius * radius)), one = splat(1), zero = hn::Zero(floats);
  Floats total = zero, x = zero, y = zero, z = zero;
  Floats xx = zero, xy = zero, xz = zero, yy = zero, yz = zero, zz = zero;
  for (std::size_t i = 0; i < near.size; i += lanes) {
    const Vectors offset = in.points(i) - centre;
    const Floats closeness = hn::NegMulAdd(dot(offset, offset), falloff, one);
    const Mask inside = closeness > zero;
    const Floats weight = hn::IfThenElseZero(inside, closeness);
    const Vectors d = zero_unless(inside, offset), w{weight * d.x, weight * d.y, weight * d.z};
    total += weight, x += w.x, y += w.y, z += w.z;
    xx = hn::MulAdd(w.x, d.x, xx), xy = hn::MulAdd(w.x, d.y, xy), xz = hn::MulAdd(w.x, d.z, xz);
    yy = hn::MulAdd(w.y, d.y, yy), yz = hn::MulAdd(w.y, d.z, yz), zz = hn::MulAdd(w.z, d.z, zz);
  }
  return {sum(total), sum(x), sum(y), sum(z), sum(xx), sum(xy), sum(xz), sum(yy), sum(yz), sum(zz)};
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(weighted_sums);

static Patch patch_of_sums(const std::array<float, 10>& sums, double radius) {
  const auto [total, x, y, z, xx, xy, xz, yy, yz, zz] = sums;
  const Eigen::Vector3d mean = Eigen::Vector3d(x, y, z) / (total * radius);
  const Eigen::Matrix3d products{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}};
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect(products * (1 / (total * radius * radius)) - mean * mean.transpose());
  const auto narrow = [](const Eigen::Vector3d& v) {
    return Vec3{static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
  };
  const Vec3 spreads = narrow(solver.eigenvalues().cwiseMax(0).cwiseSqrt());
  // Points on a line leave the normal to round-off.
  const bool has_normal = spreads.y > 0.01F * spreads.z && spreads.z > 0;
  return {.normal = has_normal ? narrow(solver.eigenvectors().col(0)) : Vec3{},
          .tangent = spreads.z > 0 ? narrow(solver.eigenvectors().col(2)) : Vec3{},
          .offset = narrow(mean),
          .length = spreads.z,
          .width = spreads.y,
          .thickness = spreads.x,
          .area_per_point = std::numbers::pi_v<float> / (2 * total)};  // The mean weight is 1/2.
}

std::vector<Patch> fit_patches(const PointTree& tree, float radius) {
  const PointColumns& points = tree.points();
  std::vector<Patch> patches(points.size);
  PointColumns near;
  for (const PointTree::Group& group : tree.groups()) {
    tree.gather(group.box, radius, near);
    for (std::uint32_t slot = group.begin; slot < group.end; ++slot) {
      const auto sums = HWY_DYNAMIC_DISPATCH(weighted_sums)(points.point(slot), near, radius);
      patches[points.source[slot]] = patch_of_sums(sums, radius);
    }
  }
  return patches;
}

}  // namespace descry
#endif
