#include <array>

#include <descry/local_shape.hpp>
#include <descry/parallel.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "local_shape_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

/// Sums of 1, x, y, z and their products over each point's neighbours, taken from that point.
enum Moment : std::uint8_t { n, x, y, z, xx, xy, xz, yy, yz, zz, moment_count };
using Moments = std::array<std::array<float, PointTree::leaf_size>, moment_count>;

template <bool with_mean>
HWY_INLINE void sum_moments(Vec3 point, const PointColumns& near, float radius, Moments& moments,
                            std::size_t place) {
  const ColumnReader in(near);
  const Vectors centre = splat(point);
  const Floats limit = splat(radius * radius), zero = hn::Zero(floats);
  Floats sx = zero, sy = zero, sz = zero;
  Floats sxx = zero, sxy = zero, sxz = zero, syy = zero, syz = zero, szz = zero;
  std::size_t count = 0;
  for (std::size_t i = 0; i < near.size; i += lanes) {
    const Vectors offset = in.points(i) - centre;
    const Mask inside = dot(offset, offset) < limit;
    const Vectors d = zero_unless(inside, offset);
    count += hn::CountTrue(floats, inside);
    if constexpr (with_mean) sx += d.x, sy += d.y, sz += d.z;
    sxx = hn::MulAdd(d.x, d.x, sxx), sxy = hn::MulAdd(d.x, d.y, sxy);
    sxz = hn::MulAdd(d.x, d.z, sxz), syy = hn::MulAdd(d.y, d.y, syy);
    syz = hn::MulAdd(d.y, d.z, syz), szz = hn::MulAdd(d.z, d.z, szz);
  }
  moments[n][place] = static_cast<float>(count);
  if constexpr (with_mean) {
    moments[x][place] = sum(sx), moments[y][place] = sum(sy), moments[z][place] = sum(sz);
  }
  moments[xx][place] = sum(sxx), moments[xy][place] = sum(sxy), moments[xz][place] = sum(sxz);
  moments[yy][place] = sum(syy), moments[yz][place] = sum(syz), moments[zz][place] = sum(szz);
}

// Eigenvalues in closed form lose half their digits where two meet, so they are found in doubles.
using DoubleTag = hn::CappedTag<double, PointColumns::padding / 2>;
using Doubles = hn::Vec<DoubleTag>;
constexpr DoubleTag doubles;
constexpr hn::Rebind<float, DoubleTag> narrow;

HWY_INLINE Doubles wide(double value) { return hn::Set(doubles, value); }

/// The largest root of t^3 - 3t = 2h, for h from -1 to 1, which is 2 cos(acos(h) / 3).
HWY_INLINE Doubles largest_root(Doubles h) {
  // With u = t - 1 it reads u^2 (u + 3) = s^2. A first guess is within 0.1%; Newton's steps finish.
  const Doubles squared = hn::Max(wide(2) + wide(2) * h, wide(1e-30)), s = hn::Sqrt(squared);
  Doubles u = s * (wide(0.57735) + s * (wide(-0.0526) + s * wide(0.00698)));
  for (int step = 0; step < 2; ++step) {
    u = u - (u * u * (u + wide(3)) - squared) / (wide(3) * u * (u + wide(2)));
  }
  return u + wide(1);
}

/// Solves the matrices at `first` and the places that follow, one in each lane.
HWY_INLINE void solve_shapes(const Moments& moments, std::size_t first,
                             std::span<LocalShape> shapes) {
  const auto at = [&](Moment moment) HWY_ATTR {
    return hn::PromoteTo(doubles, hn::LoadU(narrow, &moments[moment][first]));
  };
  const Doubles share = wide(1) / hn::Max(at(n), wide(1)), tiny = wide(1e-100);
  const auto scatter = [&](Moment both, Moment a, Moment b)
                           HWY_ATTR { return at(both) - at(a) * at(b) * share; };
  const Doubles b = scatter(xy, x, y), c = scatter(xz, x, z), e = scatter(yz, y, z);
  Doubles a = scatter(xx, x, x), d = scatter(yy, y, y), f = scatter(zz, z, z);
  const Doubles mean = (a + d + f) * wide(1. / 3);
  a -= mean, d -= mean, f -= mean;
  const Doubles variance =
      (a * a + d * d + f * f + wide(2) * (b * b + c * c + e * e)) * wide(1. / 6) + tiny;
  const Doubles spread = hn::Sqrt(variance);
  const Doubles determinant = a * (d * f - e * e) - b * (b * f - c * e) + c * (b * e - c * d);
  const Doubles root = largest_root(determinant / (wide(-2) * variance * spread));
  const Doubles below = spread * root;
  const Doubles apart = spread * hn::Sqrt(hn::Max(wide(3) - wide(0.75) * root * root, tiny));
  const Doubles l3 = mean - below, middle = mean + wide(0.5) * below;

  // Each column of the adjugate of (matrix - l3) is along the normal; the longest is the surest.
  a += below, d += below, f += below;
  const Doubles axx = d * f - e * e, ayy = a * f - c * c, azz = a * d - b * b;
  const Doubles axy = c * e - b * f, axz = b * e - c * d, ayz = b * c - a * e;
  const auto longest = [&](Doubles of_x, Doubles of_y, Doubles of_z) HWY_ATTR {
    return hn::IfThenElse(azz > hn::Max(axx, ayy), of_z, hn::IfThenElse(ayy > axx, of_y, of_x));
  };
  const Doubles nx = longest(axx, axy, axz), ny = longest(axy, ayy, ayz);
  const Doubles nz = longest(axz, ayz, azz), length = hn::Sqrt(nx * nx + ny * ny + nz * nz);
  const Doubles l1 = middle + apart, l2 = middle - apart;
  const auto has_normal = hn::And(l2 > wide(1e-5) * l1, length > wide(1e-9) * l1 * l1 + tiny);
  const Doubles scale = hn::IfThenElseZero(has_normal, wide(1) / length);

  float out[6][hn::MaxLanes(doubles)];
  const Doubles results[] = {l1, l2, l3, nx * scale, ny * scale, nz * scale};
  for (int i = 0; i < 6; ++i) hn::StoreU(hn::DemoteTo(narrow, results[i]), narrow, out[i]);
  for (std::size_t i = 0; i < hn::MaxLanes(doubles) && first + i < shapes.size(); ++i) {
    LocalShape& shape = shapes[first + i];
    shape.neighbours = static_cast<std::uint32_t>(moments[n][first + i]);
    if (!std::isfinite(out[0][i])) continue;
    shape.l1 = out[0][i], shape.l2 = std::max(out[1][i], 0.F), shape.l3 = std::max(out[2][i], 0.F);
    shape.normal = {out[3][i], out[4][i], out[5][i]};
  }
}

void shapes_of_group(const PointColumns& points, std::uint32_t first_slot, const PointColumns& near,
                     float radius, ScatterAbout about, std::span<LocalShape> shapes) {
  Moments moments{};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Vec3 point = points.point(first_slot + i);
    about == ScatterAbout::mean ? sum_moments<true>(point, near, radius, moments, i)
                                : sum_moments<false>(point, near, radius, moments, i);
  }
  for (std::size_t i = 0; i < shapes.size(); i += hn::MaxLanes(doubles)) {
    solve_shapes(moments, i, shapes);
  }
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(shapes_of_group);

std::vector<LocalShape> local_shapes(const PointTree& tree, float radius, ScatterAbout about) {
  const std::vector<PointTree::Group> groups = tree.groups();
  std::vector<LocalShape> shapes(tree.points().size);
  parallel_blocks(groups.size(), 128, [&](std::size_t begin, std::size_t end) {
    PointColumns near;
    for (std::size_t i = begin; i < end; ++i) {
      const PointTree::Group& group = groups[i];
      const auto own = std::span(shapes).subspan(group.begin, group.end - group.begin);
      if (i > begin && group.box.is_point() && group.box == groups[i - 1].box) {
        std::ranges::fill(own, shapes[group.begin - 1]);  // More copies of the same point.
        continue;
      }
      tree.gather(group.box, radius, near);
      HWY_DYNAMIC_DISPATCH(shapes_of_group)(tree.points(), group.begin, near, radius, about, own);
    }
  });
  return shapes;
}

}  // namespace descry
#endif
