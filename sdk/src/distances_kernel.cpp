#include "distances_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "distances_kernel.cpp"
#include <hwy/foreach_target.h>
// These must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, PackedRows::panel>;
using Floats = hn::Vec<Tag>;
constexpr Tag d;
constexpr hn::RebindToSigned<Tag> di;

/// Six rows by two vectors of sums, and their operands, fill AVX2's sixteen registers.
constexpr std::size_t tile_rows = 6;

/// Loads up to `count` values, with `rest` in the other lanes.
HWY_INLINE Floats load_some(const float* from, std::size_t count, float rest = 0) {
  if (count >= hn::Lanes(d)) return hn::LoadU(d, from);
#if HWY_MEM_OPS_MIGHT_FAULT
  std::array<float, PackedRows::panel> lanes{};
  std::copy_n(from, count, lanes.data());
  from = lanes.data();
#endif
  const auto wanted = hn::FirstN(d, count);
  return hn::IfThenElse(wanted, hn::MaskedLoad(wanted, d, from), hn::Set(d, rest));
}

HWY_INLINE void store_some(Floats values, float* to, std::size_t count) {
  if (count >= hn::Lanes(d)) return hn::StoreU(values, d, to);
  std::array<float, PackedRows::panel> lanes{};
  hn::StoreU(values, d, lanes.data());
  std::copy_n(lanes.data(), count, to);
}

/// One column of a tile's rows.
struct Slice {
  /// Where that column lies in a panel.
  std::uint32_t offset;
  std::array<float, tile_rows> values;
};

/// Writes the columns in which any of the first rows is not zero; the others add nothing to a sum.
Slice* slice_tile(Rows a, std::size_t columns, Slice* next) {
  std::array<const float*, tile_rows> rows{};
  for (std::size_t r = 0; r < tile_rows; ++r) rows[r] = a[std::min(r, a.size() - 1)];
  for (std::size_t first = 0; first < columns; first += 64) {
    std::uint64_t used = 0;
    for (std::size_t k = first; k < std::min(columns, first + 64); k += hn::Lanes(d)) {
      Floats any = hn::Zero(d);
      for (const float* row : rows) any = hn::Or(any, load_some(row + k, columns - k));
      // As floats, the merged bits might spell a NaN.
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(di, hn::Gt(hn::BitCast(di, hn::Abs(any)), hn::Zero(di)), bits.data());
      used |= std::uint64_t{bits[0] + 256U * bits[1]} << (k - first);
    }
    for (; used != 0; used &= used - 1, ++next) {
      const std::size_t k = first + std::countr_zero(used);
      next->offset = k * PackedRows::panel;
      for (std::size_t r = 0; r < tile_rows; ++r) next->values[r] = rows[r][k];
    }
  }
  return next;
}

/// Gives `take(i, j, products)` the dot products of row i of `a` with the rows of `b` from j on.
/// Each lane sums one pair's products in column order, whatever its place in the tile.
template <class Take>
HWY_INLINE void for_products(Rows a, const PackedRows& b, std::size_t count, const Take& take) {
  const std::size_t lanes = hn::Lanes(d), tile_count = (a.size() + tile_rows - 1) / tile_rows;
  const auto slices = std::make_unique_for_overwrite<Slice[]>(tile_count * b.columns());
  std::array<Slice*, detail::distance_block / tile_rows + 1> tiles{slices.get()};
  for (std::size_t t = 0; t < tile_count; ++t) {
    tiles[t + 1] = slice_tile(a.subspan(t * tile_rows), b.columns(), tiles[t]);
  }

  for (std::size_t j = 0; j < count; j += 2 * lanes) {
    const float *left = b.start(j), *right = b.start(j + lanes);
    for (std::size_t t = 0; t < tile_count; ++t) {
      Floats l0 = hn::Zero(d), l1 = l0, l2 = l0, l3 = l0, l4 = l0, l5 = l0;
      Floats r0 = l0, r1 = l0, r2 = l0, r3 = l0, r4 = l0, r5 = l0;
      for (const Slice& slice : std::span(tiles[t], tiles[t + 1])) {
        const Floats l = hn::LoadU(d, left + slice.offset);
        const Floats r = hn::LoadU(d, right + slice.offset);
        const auto add = [&](std::size_t row, Floats& l_sum, Floats& r_sum) HWY_ATTR {
          const Floats value = hn::Set(d, slice.values[row]);
          l_sum = hn::MulAdd(value, l, l_sum);
          r_sum = hn::MulAdd(value, r, r_sum);
        };
        add(0, l0, r0), add(1, l1, r1), add(2, l2, r2);
        add(3, l3, r3), add(4, l4, r4), add(5, l5, r5);
      }
      const auto give = [&](std::size_t row, Floats l_sum, Floats r_sum) HWY_ATTR {
        const std::size_t i = t * tile_rows + row;
        if (i >= a.size()) return;
        take(i, j, l_sum);
        if (j + lanes < count) take(i, j + lanes, r_sum);
      };
      give(0, l0, r0), give(1, l1, r1), give(2, l2, r2);
      give(3, l3, r3), give(4, l4, r4), give(5, l5, r5);
    }
  }
}

float squared_norm(const float* row, std::size_t columns) {
  Floats sum = hn::Zero(d);
  for (std::size_t k = 0; k < columns; k += hn::Lanes(d)) {
    const Floats values = load_some(row + k, columns - k);
    sum = hn::MulAdd(values, values, sum);
  }
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

HWY_FLATTEN void add_block_products(Rows a, const PackedRows& b, float factor, MutableRows sums,
                                    std::size_t count) {
  for_products(a, b, count, [=](std::size_t i, std::size_t j, Floats products) HWY_ATTR {
    float* sum = sums[i] + j;
    store_some(hn::MulAdd(hn::Set(d, factor), products, load_some(sum, count - j)), sum, count - j);
  });
}

HWY_FLATTEN void block_distances(Rows a, const PackedRows& b, MutableRows distances,
                                 std::size_t count) {
  std::array<float, detail::distance_block> a_norms{};
  for (std::size_t i = 0; i < a.size(); ++i) a_norms[i] = squared_norm(a[i], b.columns());
  const float* b_norms = b.squared_norms();
  for_products(a, b, count, [&](std::size_t i, std::size_t j, Floats products) HWY_ATTR {
    const Floats norms = hn::Add(hn::Set(d, a_norms[i]), hn::LoadU(d, b_norms + j));
    const Floats distance = hn::NegMulAdd(hn::Set(d, 2), products, norms);
    store_some(hn::Max(distance, hn::Zero(d)), distances[i] + j, count - j);
  });
}

std::size_t least_weighted(std::span<const float> values, const float* weights) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const auto weighted = [&](std::size_t i) HWY_ATTR {
    const std::size_t left = values.size() - i;
    return hn::Mul(load_some(values.data() + i, left, infinity), load_some(weights + i, left, 1));
  };
  Floats least = hn::Set(d, infinity);
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(d)) least = hn::Min(weighted(i), least);
  least = hn::MinOfLanes(d, least);
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(d)) {
    const std::intptr_t lane = hn::FindFirstTrue(d, hn::Eq(weighted(i), least));
    if (lane >= 0) return std::min(i + lane, values.size() - 1);
  }
  return 0;
}

void to_gaussian(std::span<float> distances, float gamma) {
  // Smaller values would breed denormal numbers, which are slow.
  const Floats floor = hn::Set(d, -30);
  for (std::size_t i = 0; i < distances.size(); i += hn::Lanes(d)) {
    const std::size_t left = distances.size() - i;
    const Floats power = hn::Mul(hn::Set(d, -gamma), load_some(&distances[i], left));
    const Floats value = hn::Exp(d, hn::Max(power, floor));
    store_some(hn::IfThenElseZero(hn::Gt(power, floor), value), &distances[i], left);
  }
}

}  // namespace
}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(squared_norm);
HWY_EXPORT(add_block_products);
HWY_EXPORT(block_distances);
HWY_EXPORT(least_weighted);
HWY_EXPORT(to_gaussian);

float detail::squared_norm(const float* row, std::size_t columns) {
  return HWY_DYNAMIC_DISPATCH(squared_norm)(row, columns);
}

void detail::add_block_products(Rows a, const PackedRows& b, float factor, MutableRows sums,
                                std::size_t count) {
  HWY_DYNAMIC_DISPATCH(add_block_products)(a, b, factor, sums, count);
}

void detail::block_distances(Rows a, const PackedRows& b, MutableRows distances,
                             std::size_t count) {
  HWY_DYNAMIC_DISPATCH(block_distances)(a, b, distances, count);
}

std::size_t least_weighted(std::span<const float> values, const float* weights) {
  return HWY_DYNAMIC_DISPATCH(least_weighted)(values, weights);
}

void to_gaussian(std::span<float> squared_distances, float gamma) {
  HWY_DYNAMIC_DISPATCH(to_gaussian)(squared_distances, gamma);
}

}  // namespace descry
#endif
