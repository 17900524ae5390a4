#include "floor_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "floor_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Does as many whole vectors as there are from `i` on, and returns where it stopped.
template <class Tag>
std::size_t floor_vectors(Tag tag, const float* values, std::size_t i, std::size_t count,
                          float scale, std::int32_t* floors) {
  const hn::RebindToSigned<Tag> whole;
  for (; i + hn::Lanes(tag) <= count; i += hn::Lanes(tag)) {
    const auto scaled = hn::LoadU(tag, values + i) * hn::Set(tag, scale);
    const auto bounded = hn::Clamp(scaled, hn::Set(tag, -1e9F), hn::Set(tag, 1e9F));
    hn::StoreU(hn::ConvertTo(whole, hn::Floor(bounded)), whole, floors + i);
  }
  return i;
}

void floor_all(const float* values, std::size_t count, float scale, std::int32_t* floors) {
  const std::size_t done = floor_vectors(hn::ScalableTag<float>(), values, 0, count, scale, floors);
  floor_vectors(hn::CappedTag<float, 1>(), values, done, count, scale, floors);
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(floor_all);

void scaled_floors(const float* values, std::size_t count, float scale, std::int32_t* floors) {
  HWY_DYNAMIC_DISPATCH(floor_all)(values, count, scale, floors);
}

}  // namespace descry
#endif
