#include "spacing_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spacing_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

void nearest_squares_of(const PointColumns& points, const PointTree::Group& group,
                        const PointColumns& others, float* squares, bool* repeated) {
  for (std::size_t first = group.begin; first < group.end; first += lanes) {
    const Vectors centres = ColumnReader(points).points(first);
    const Floats none = hn::Inf(floats);
    Floats least = none;
    Ints copies = hn::Zero(ints);
    for (std::size_t i = 0; i < others.size; ++i) {
      const Vectors offset = splat(others.point(i)) - centres;
      const Floats squared = dot(offset, offset);
      const Mask same = squared == hn::Zero(floats);
      least = hn::Min(least, hn::IfThenElse(same, none, squared));
      copies = copies - hn::VecFromMask(ints, hn::RebindMask(ints, same));
    }
    std::int32_t counts[lanes];
    store(copies, counts);
    store(least, squares + first - group.begin);
    for (std::size_t i = 0; i < lanes; ++i) repeated[first - group.begin + i] = counts[i] > 1;
  }
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(nearest_squares_of);

void nearest_squares(const PointColumns& points, const PointTree::Group& group,
                     const PointColumns& others, float* squares, bool* repeated) {
  HWY_DYNAMIC_DISPATCH(nearest_squares_of)(points, group, others, squares, repeated);
}

}  // namespace descry
#endif
