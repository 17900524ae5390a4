#include "nearest_kernel.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nearest_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

/// Each lane keeps a sorted list for one point, and a candidate sinks through it without a branch.
void sink_candidates(const PointColumns& points, const PointTree::Group& group,
                     const PointColumns& candidates, std::size_t ranks, float* values) {
  constexpr std::size_t stride = NearestDistances::stride;
  for (std::size_t slot = group.begin; slot < group.end; slot += lanes) {
    const Vectors centres = ColumnReader(points).points(slot);
    float* const first = values + (slot - group.begin);
    float* const last = first + (ranks - 1) * stride;
    for (std::size_t i = 0; i < candidates.size; ++i) {
      const Vectors offsets = centres - splat(candidates.point(i));
      Floats distance = dot(offsets, offsets);
      if (hn::AllFalse(floats, distance < load(last))) continue;
      for (float* rank = first; rank <= last; rank += stride) {
        const Floats held = load(rank);
        store(hn::Min(held, distance), rank);
        distance = hn::Max(held, distance);
      }
    }
  }
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(sink_candidates);

void NearestDistances::measure(const PointColumns& points, const PointTree::Group& group,
                               const PointColumns& candidates, std::size_t ranks) {
  values.assign((ranks + 1) * stride, std::numeric_limits<float>::infinity());
  HWY_DYNAMIC_DISPATCH(sink_candidates)(points, group, candidates, ranks, values.data());
}

}  // namespace descry
#endif
