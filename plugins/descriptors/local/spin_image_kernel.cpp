#include "local/spin_image_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "local/spin_image_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

void spin_near(Vec3 centre, Vec3 axis, const PointColumns& near, float bin_size, int bins,
               std::span<float> image) {
  constexpr std::size_t batch = 256;
  const ColumnReader in(near);
  const int width = 2 * bins + 1;
  const Floats per_bin = splat(1 / bin_size), edge = splat(static_cast<float>(bins));
  for (std::size_t first = 0; first < near.size; first += batch) {
    std::int32_t pixels[batch];
    float outward[batch], upward[batch];
    std::size_t count = 0;
    for (std::size_t i = first; i < std::min(near.size, first + batch); i += lanes) {
      const Vectors offset = in.points(i) - splat(centre);
      const Floats squared = dot(offset, offset), along = dot(offset, splat(axis));
      const Floats beta = along * per_bin;
      const Floats alpha = hn::Sqrt(hn::Abs(hn::NegMulAdd(along, along, squared))) * per_bin;
      const Mask inside =
          hn::And(squared > hn::Zero(floats), hn::And(alpha < edge, hn::Abs(beta) < edge));
      const Floats row = hn::Floor(alpha), column = hn::Floor(beta);
      const Packer pack(inside);
      // The lanes outside may hold NaN, which has no integer.
      const Floats pixel = hn::IfThenElseZero(inside, hn::MulAdd(row, splat(width), column + edge));
      pack(hn::ConvertTo(ints, pixel), pixels + count);
      pack(alpha - row, outward + count), pack(beta - column, upward + count);
      count += hn::CountTrue(floats, inside);
    }
    for (std::size_t i = 0; i < count; ++i) {
      float* pixel = &image[pixels[i]];
      const float a = outward[i], b = upward[i], both = a * b;
      pixel[0] += (1 - a) * (1 - b), pixel[width] += a - both;
      pixel[1] += b - both, pixel[width + 1] += both;
    }
  }
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(spin_near);

void spin(Vec3 centre, Vec3 axis, const PointColumns& near, float bin_size, int bins,
          std::span<float> image) {
  HWY_DYNAMIC_DISPATCH(spin_near)(centre, axis, near, bin_size, bins, image);
}

}  // namespace descry
#endif
