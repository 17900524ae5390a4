#include "local/sphere_kernel.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "local/sphere_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <hwy/contrib/math/math-inl.h>

#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

constexpr float pi = std::numbers::pi_v<float>;
/// Votes are worked out in vectors for this many points, then cast one by one.
constexpr std::size_t vote_batch = 128;

WeightedScatter scatter_of(Vec3 centre, const PointColumns& near, float radius) {
  const ColumnReader in(near);
  const Floats zero = hn::Zero(floats);
  Floats xx = zero, xy = zero, xz = zero, yy = zero, yz = zero, zz = zero;
  std::size_t count = 0;
  for (std::size_t i = 0; i < near.size; i += lanes) {
    const Vectors d = zero_unless(hn::FirstN(floats, near.size - i), in.points(i) - splat(centre));
    const Floats squared = dot(d, d);
    const Floats weight = hn::NegMulAdd(hn::Sqrt(squared), splat(1 / radius), splat(1));
    const Floats x = weight * d.x, y = weight * d.y, z = weight * d.z;
    xx = hn::MulAdd(x, d.x, xx), xy = hn::MulAdd(x, d.y, xy), xz = hn::MulAdd(x, d.z, xz);
    yy = hn::MulAdd(y, d.y, yy), yz = hn::MulAdd(y, d.z, yz), zz = hn::MulAdd(z, d.z, zz);
    count += hn::CountTrue(floats, squared > zero);
  }
  return {sum(xx), sum(xy), sum(xz), sum(yy), sum(yz), sum(zz), count};
}

std::size_t behind_of(Vec3 centre, const PointColumns& near, Vec3 axis) {
  const ColumnReader in(near);
  std::size_t count = 0;
  for (std::size_t i = 0; i < near.size; i += lanes) {
    const Mask behind = dot(in.points(i) - splat(centre), splat(axis)) < hn::Zero(floats);
    count += hn::CountTrue(floats, hn::And(behind, hn::FirstN(floats, near.size - i)));
  }
  return count;
}

/// A batch of points in a frame's spherical coordinates.
struct Spherical {
  /// The azimuth is from the x axis, -pi to pi; the elevation from the xy plane, -pi/2 to pi/2.
  alignas(64) float distance[vote_batch], azimuth[vote_batch], elevation[vote_batch];
  std::size_t count;

  HWY_INLINE Spherical(const LocalFrame& frame, const PointColumns& near, std::size_t first)
      : count(std::min(vote_batch, near.size - first)) {
    const ColumnReader in(near);
    const Floats tiny = splat(1e-30F), one = splat(1);
    alignas(64) float xs[vote_batch], ys[vote_batch];
    for (std::size_t i = 0; i < count; i += lanes) {
      const Vectors d =
          zero_unless(hn::FirstN(floats, count - i), in.points(first + i) - splat(frame.centre));
      store(hn::Sqrt(dot(d, d)), distance + i);
      store(dot(d, splat(frame.z)), elevation + i);
      const Floats x = dot(d, splat(frame.x)), y = dot(d, splat(frame.y));
      // The tangent of the angle from the nearest diagonal is between -1 and 1.
      store((hn::Abs(y) - hn::Abs(x)) / (hn::Abs(y) + hn::Abs(x) + tiny), azimuth + i);
      store(x, xs + i), store(y, ys + i);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
      const Floats from_y = splat(pi / 4) - hn::Atan(floats, load(azimuth + i));
      const Floats from_x = splat(pi / 2) - hn::CopySign(from_y, load(xs + i));
      store(hn::CopySign(from_x, load(ys + i)), azimuth + i);
    }
    for (std::size_t i = 0; i < count; i += lanes) {
      const Floats sine = load(elevation + i) / (load(distance + i) + tiny);
      store(hn::Asin(floats, hn::Clamp(sine, hn::Neg(one), one)), elevation + i);
    }
  }
};

/// The whole part, from 0 up to `count` - 1.
HWY_INLINE Floats bin_below(Floats value, int count) {
  return hn::Floor(hn::Clamp(value, hn::Zero(floats), splat(count - 1.F)));
}

void shot_votes(const LocalFrame& frame, const PointColumns& near, float radius, int bins,
                std::span<float> row) {
  const Floats zero = hn::Zero(floats), half = splat(0.5F), one = splat(1);
  const Floats size = splat(static_cast<float>(bins)), last = size - one;
  // One step up or down, by the sign of `toward`, round a circle of `count`.
  const auto next = [&](Floats from, Floats toward, Floats count) HWY_ATTR {
    const Floats to = from + hn::CopySign(one, toward);
    return to + hn::IfThenElseZero(to < zero, count) - hn::IfThenElseZero(to >= count, count);
  };
  for (std::size_t first = 0; first < near.size; first += vote_batch) {
    const Spherical points(frame, near, first);
    // A point votes for its own bin, and for the next in each of four directions.
    std::int32_t places[5][vote_batch];
    float weights[5][vote_batch];
    for (std::size_t i = 0; i < points.count; i += lanes) {
      const Floats distance = load(points.distance + i);
      const Floats cosine = dot(ColumnReader(near).normals(first + i), splat(frame.z));
      const Floats shape = (hn::Clamp(cosine, hn::Neg(one), one) + one) * last * half;
      const Floats turn = hn::MulAdd(load(points.azimuth + i), splat(4 / pi), splat(4));
      const Floats bin = bin_below(shape + half, bins), sector = bin_below(turn, 8);
      const Floats off_bin = shape - bin, off_sector = turn - sector - half;
      const Floats outward = hn::MulSub(distance, splat(2 / radius), one);
      const Floats upward = load(points.elevation + i) * splat(2 / pi);
      const Floats to_shell = half - hn::Abs(outward), to_half = half - hn::Abs(upward);

      const Floats shell_step = size + size, sector_step = shell_step + shell_step;
      const Floats shell = hn::IfThenElseZero(outward > zero, shell_step);
      const Floats upper = hn::IfThenElseZero(upward > zero, size);
      const Floats own = hn::MulAdd(sector, sector_step, shell + upper + bin);
      const auto vote = [&](int k, Floats place, Floats weight) HWY_ATTR {
        store(hn::ConvertTo(ints, place), places[k] + i);
        store(hn::IfThenElseZero(distance > zero, weight), weights[k] + i);
      };
      vote(
          0, own,
          splat(4) - hn::Abs(off_bin) - hn::Abs(off_sector) - hn::Abs(to_shell) - hn::Abs(to_half));
      // As in PCL, the step between bins wraps one bin short of the last.
      vote(1, own - bin + next(bin, off_bin, last), hn::Abs(off_bin));
      vote(2, hn::MulAdd(next(sector, off_sector, splat(8)) - sector, sector_step, own),
           hn::Abs(off_sector));
      vote(3, own + shell_step - shell - shell, hn::Max(to_shell, zero));
      vote(4, own + size - upper - upper, hn::Max(to_half, zero));
    }
    for (std::size_t i = 0; i < points.count; ++i) {
      for (int k = 0; k < 5; ++k) row[places[k][i]] += weights[k][i];
    }
  }
}

void usc_votes(const LocalFrame& frame, const PointColumns& near, const ShellGrid& grid,
               const float* weights, std::span<float> row) {
  const Floats shells_a_log = splat(grid.shells / std::log(grid.radius / grid.inner_radius));
  for (std::size_t first = 0; first < near.size; first += vote_batch) {
    const Spherical points(frame, near, first);
    std::int32_t places[vote_batch];
    for (std::size_t i = 0; i < points.count; i += lanes) {
      const Floats azimuth = load(points.azimuth + i) * splat(1 / (2 * pi));
      const Floats turn = azimuth + hn::IfThenElseZero(azimuth < hn::Zero(floats), splat(1));
      const Floats down = hn::NegMulAdd(load(points.elevation + i), splat(1 / pi), splat(0.5F));
      const Floats out =
          hn::Max(load(points.distance + i) * splat(1 / grid.inner_radius), splat(1));
      Floats place = bin_below(turn * splat(grid.azimuths), grid.azimuths);
      place = hn::MulAdd(place, splat(grid.elevations),
                         bin_below(down * splat(grid.elevations), grid.elevations));
      place = hn::MulAdd(place, splat(grid.shells),
                         bin_below(hn::Log(floats, out) * shells_a_log, grid.shells));
      store(hn::ConvertTo(ints, place), places + i);
    }
    for (std::size_t i = 0; i < points.count; ++i) {
      if (points.distance[i] > 0) row[places[i]] += weights[near.source[first + i]];
    }
  }
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(scatter_of);
HWY_EXPORT(behind_of);
HWY_EXPORT(shot_votes);
HWY_EXPORT(usc_votes);

WeightedScatter weighted_scatter(Vec3 centre, const PointColumns& near, float radius) {
  return HWY_DYNAMIC_DISPATCH(scatter_of)(centre, near, radius);
}

std::size_t count_behind(Vec3 centre, const PointColumns& near, Vec3 axis) {
  return HWY_DYNAMIC_DISPATCH(behind_of)(centre, near, axis);
}

void vote_shot(const LocalFrame& frame, const PointColumns& near, float radius, int bins,
               std::span<float> row) {
  HWY_DYNAMIC_DISPATCH(shot_votes)(frame, near, radius, bins, row);
}

void vote_usc(const LocalFrame& frame, const PointColumns& near, const ShellGrid& grid,
              const float* weights, std::span<float> row) {
  HWY_DYNAMIC_DISPATCH(usc_votes)(frame, near, grid, weights, row);
}

}  // namespace descry
#endif
