#include "local/pair_kernel.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "local/pair_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

// With d from one point to the other, and u and n the normals of the source and the target, the
// Darboux frame is never built:
//
//   f3 = u.d / |d|     f2 = d.(u x n) / |d x u|     f1 = atan2((n.d - u.d u.n) / |d x u|, u.n)
//
// The two arguments of atan2 and f2 are a unit vector, so cos(f1) = u.n / sqrt(1 - f2^2), and of
// the first argument only the sign is needed.

constexpr float almost_zero = 1e-30F;

/// What the angles are made from, for one row. Short loops with this between them run faster than
/// one long one, whose chain of dependent steps is more than a processor can overlap.
struct PairProducts {
  using Row = float[PairCodes::most_columns];
  alignas(64) Row squared, along, cosine, triple, side, partial_code;
};

HWY_INLINE void multiply_pairs(const PointColumns& points, std::size_t row, const PairCodes& codes,
                               PairProducts& out) {
  const ColumnReader in(points);
  const Vectors p = splat(points.point(row)), m = splat(points.normal(row));
  for (std::size_t i = 0, first = codes.first_column, end = codes.columns; i < end; i += lanes) {
    const Vectors d = in.points(first + i) - p, n = in.normals(first + i);
    // The source is the end whose normal is nearer the line; `along` is its u.d.
    const Floats here = dot(m, d);
    const Floats there = hn::NegMulAdd(n.z, d.z, hn::NegMulSub(n.y, d.y, n.x * d.x));
    const Floats both = here + there;
    const Floats along =
        hn::IfThenElse(both < hn::Zero(floats), hn::Min(here, there), hn::Max(here, there));
    const Floats cosine = dot(m, n);
    // Copies of a point then fall in the middle bins, as in PCL.
    store(hn::MulAdd(d.z, d.z, hn::MulAdd(d.y, d.y, hn::MulAdd(d.x, d.x, splat(almost_zero)))),
          out.squared + i);
    store(along, out.along + i);
    store(cosine, out.cosine + i);
    store(dot(d, cross(m, n)), out.triple + i);
    store(hn::NegMulAdd(along, cosine, along - both), out.side + i);
  }
}

/// Twice value / sqrt(squared), by one Newton step.
HWY_INLINE Floats twice_over_root(Floats value, Floats squared) {
  const Floats guess = hn::ApproximateReciprocalSqrt(squared);
  return value * guess * hn::NegMulAdd(squared * guess, guess, splat(3));
}

/// Bins f2 and f3, and replaces `cosine` by a quarter of cos(f1) |cos(f1)|.
HWY_INLINE void bin_cosines(PairProducts& pairs, std::size_t columns, float bins, float unit) {
  const Floats tiny = splat(almost_zero);
  const auto bin_of_twice = [&](Floats twice) HWY_ATTR {
    const Floats scaled = hn::MulAdd(twice, splat(bins / 4), splat(bins / 2));
    return hn::Floor(hn::Min(hn::Abs(scaled), splat(bins - 1)));
  };
  // Adding 2^23 leaves a whole number in the low bits of a float.
  const Floats base = splat(0x1p23F + unit * (bins + 1) / 2);
  for (std::size_t i = 0; i < columns; i += lanes) {
    const Floats squared = load(pairs.squared + i), along = load(pairs.along + i);
    const Floats across = hn::Max(hn::NegMulAdd(along, along, squared), tiny);
    const Floats twice_f2 = twice_over_root(load(pairs.triple + i), across);
    const Floats twice_f3 = twice_over_root(along, squared);
    const Floats cosine = load(pairs.cosine + i);
    const Floats length = hn::Max(hn::NegMulAdd(twice_f2, twice_f2, splat(4)), tiny);
    store(cosine * hn::Abs(cosine) / length, pairs.cosine + i);
    const Floats code = hn::MulAdd(bin_of_twice(twice_f3), splat(unit * bins * bins), base);
    store(hn::MulAdd(bin_of_twice(twice_f2), splat(unit * bins), code), pairs.partial_code + i);
  }
}

/// Bins f1 by counting the borders between it and zero, and writes the codes.
HWY_INLINE void bin_turns(const PairProducts& pairs, std::size_t columns, float radius,
                          const PairBins& bins, auto border_count, float unit,
                          std::int32_t* HWY_RESTRICT out) {
  const float* borders = bins.borders.data();
  const Floats half_step = splat(bins.bins % 2 == 0 ? 0.5F : 0);
  for (std::size_t i = 0; i < columns; i += lanes) {
    const Floats cosine = load(pairs.cosine + i);
    Ints minus_steps = hn::Zero(ints);
    for (std::size_t k = 0; k < border_count; ++k) {
      minus_steps += hn::BitCast(ints, hn::VecFromMask(floats, cosine < splat(borders[k])));
    }
    const Floats from_middle =
        hn::CopySignToAbs(half_step - hn::ConvertTo(floats, minus_steps), load(pairs.side + i));
    const Floats code =
        hn::IfThenElseZero(load(pairs.squared + i) < splat(radius * radius),
                           hn::MulAdd(from_middle, splat(unit), load(pairs.partial_code + i)));
    store(hn::And(hn::BitCast(ints, code), hn::Set(ints, 0x3fffff)), out + i);
  }
}

void code_pair_rows(const PointColumns& points, float radius, const PairBins& bins, int unit,
                    PairCodes& codes) {
  PairProducts pairs;
  for (std::size_t row = 0; row < codes.rows; ++row) {
    multiply_pairs(points, row, codes, pairs);
    bin_cosines(pairs, codes.columns, bins.bins, unit);
    const auto finish = [&](auto border_count) HWY_ATTR {
      bin_turns(pairs, codes.columns, radius, bins, border_count, unit, codes.entries[row]);
    };
    // The loop over borders is unrolled for the usual 11 and 5 bins.
    switch (bins.borders.size()) {
      case 5:
        finish(std::integral_constant<std::size_t, 5>());
        break;
      case 2:
        finish(std::integral_constant<std::size_t, 2>());
        break;
      default:
        finish(bins.borders.size());
    }
  }
}

void pack_covered(PointColumns& points, std::size_t from, const PointColumns& sites,
                  std::size_t first, std::size_t end, float radius) {
  const ColumnReader in(points);
  auto* source = reinterpret_cast<std::int32_t*>(points.source.data());
  std::size_t count = from;
  for (std::size_t i = from; i < points.size; i += lanes) {
    const Vectors p = in.points(i), n = in.normals(i);
    Floats least = hn::Inf(floats);
    for (std::size_t site = first; site < end; ++site) {
      const Vectors offset = p - splat(sites.point(site));
      least = hn::Min(least, dot(offset, offset));
    }
    const Mask covered = least < splat(radius * radius);
    const Packer pack(covered);
    pack(hn::LoadU(ints, source + i), source + count);
    pack(p.x, &points.x[count]), pack(p.y, &points.y[count]), pack(p.z, &points.z[count]);
    pack(n.x, &points.nx[count]), pack(n.y, &points.ny[count]), pack(n.z, &points.nz[count]);
    count += hn::CountTrue(floats, covered);
  }
  points.close(count);
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(code_pair_rows);
HWY_EXPORT(pack_covered);

PairBins::PairBins(int bin_count) : bins(bin_count) {
  for (int k = bins / 2 + 1; k < bins; ++k) {
    const double cosine = std::cos(std::numbers::pi * (2.0 * k / bins - 1));
    borders.push_back(static_cast<float>(cosine * std::abs(cosine) / 4));
  }
}

void code_pairs(const PointColumns& points, std::size_t rows, std::size_t first_column,
                float radius, const PairBins& bins, int unit, PairCodes& codes) {
  codes.rows = rows;
  codes.first_column = first_column;
  codes.columns = std::min(PairCodes::most_columns, points.size - first_column);
  HWY_DYNAMIC_DISPATCH(code_pair_rows)(points, radius, bins, unit, codes);
  for (std::size_t row = 0; first_column == 0 && row < rows; ++row) {
    std::fill_n(codes.entries[row], row + 1, 0);
  }
  for (std::size_t row = rows; row % PairCodes::row_block != 0; ++row) {
    std::fill_n(codes.entries[row], codes.columns, 0);
  }
}

void keep_covered(PointColumns& points, std::size_t from, const PointColumns& sites,
                  std::size_t first, std::size_t end, float radius) {
  HWY_DYNAMIC_DISPATCH(pack_covered)(points, from, sites, first, end, radius);
}

}  // namespace descry
#endif
