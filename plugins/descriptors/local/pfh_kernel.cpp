#include "local/pfh_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "local/pfh_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

/// All ones for each site of a batch that a point is near.
struct alignas(2 * site_batch) Members {
  std::int16_t of[site_batch];
};

/// Returns whether there is any.
HWY_INLINE bool find_members(Vec3 point, const ColumnReader& sites, std::size_t first, float radius,
                             Members& members) {
  constexpr hn::Rebind<std::int16_t, FloatTag> shorts;
  Mask any = hn::FirstN(floats, 0);
  for (std::size_t i = 0; i < site_batch; i += lanes) {
    const Vectors offset = splat(point) - sites.points(first + i);
    const Mask near = dot(offset, offset) < splat(radius * radius);
    const Ints ones = hn::BitCast(ints, hn::VecFromMask(floats, near));
    hn::StoreU(hn::DemoteTo(shorts, ones), shorts, members.of + i);
    any = hn::Or(any, near);
  }
  return !hn::AllFalse(floats, any);
}

void count_for_batch(const PairCodes& codes, const PointColumns& points, const PointColumns& sites,
                     std::size_t first, float radius, std::uint16_t* counters) {
  const ColumnReader site_reader(sites);
  Members of_row[PointTree::leaf_size], of_column[PairCodes::most_columns + 1];
  std::uint8_t columns[PairCodes::most_columns + 1];
  std::size_t count = 0;
  for (std::size_t i = 0; i < codes.columns; ++i) {
    columns[count] = i;
    count += find_members(points.point(codes.first_column + i), site_reader, first, radius,
                          of_column[count]);
  }
  of_column[count] = {}, columns[count] = 0;  // Columns are taken in twos.

  constexpr hn::CappedTag<std::int16_t, site_batch> shorts;
  for (std::size_t row = 0; count > 0 && row < codes.rows; row += PairCodes::row_block) {
    bool any = false;
    for (std::size_t k = row; k < row + PairCodes::row_block; ++k) {
      any |= find_members(points.point(k), site_reader, first, radius, of_row[k]);
    }
    for (std::size_t part = 0; any && part < site_batch; part += hn::MaxLanes(shorts)) {
      const auto in = [&](const Members& members)
                          HWY_ATTR { return hn::LoadU(shorts, members.of + part); };
      const auto a = in(of_row[row]), b = in(of_row[row + 1]);
      const auto c = in(of_row[row + 2]), d = in(of_row[row + 3]);
      const auto count_column = [&](std::size_t i, std::size_t copy) HWY_ATTR {
        const auto column = in(of_column[i]);
        const std::size_t place = columns[i];
        const auto add = [&](std::size_t k, auto of_this_row) HWY_ATTR {
          auto* counter = reinterpret_cast<std::int16_t*>(counters) + part +
                          (copy + k) * site_batch +
                          static_cast<std::uint32_t>(codes.entries[row + k][place]);
          hn::StoreU(hn::LoadU(shorts, counter) - hn::And(column, of_this_row), shorts, counter);
        };
        add(0, a), add(1, b), add(2, c), add(3, d);
      };
      for (std::size_t i = 0; i < count; i += 2) {
        count_column(i, 0), count_column(i + 1, PairCodes::row_block);
      }
    }
  }
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(count_for_batch);

void count_covered_pairs(const PairCodes& codes, const PointColumns& points,
                         const PointColumns& sites, std::size_t first, float radius,
                         std::uint16_t* counters) {
  HWY_DYNAMIC_DISPATCH(count_for_batch)(codes, points, sites, first, radius, counters);
}

}  // namespace descry
#endif
