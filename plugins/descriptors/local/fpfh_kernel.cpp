#include "local/fpfh_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "local/fpfh_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

void tally_codes(const PairCodes& codes, const std::uint8_t* votes, std::size_t width,
                 std::uint8_t* row_tallies, std::uint8_t* column_tallies) {
  constexpr hn::CappedTag<std::uint8_t, tally_step> bytes;
  const std::size_t columns = codes.columns;
  std::fill_n(column_tallies, columns * width, 0);
  for (std::size_t part = 0; part < width; part += hn::MaxLanes(bytes)) {
    for (std::size_t row = 0; row < codes.rows; row += PairCodes::row_block) {
      const auto* entries = codes.entries + row;
      auto a = hn::Zero(bytes), b = a, c = a, d = a;
      std::uint8_t* tally = column_tallies + part;
      for (std::size_t i = 0; i < columns; ++i, tally += width) {
        const auto vote = [&](int k) HWY_ATTR {
          return hn::LoadU(bytes, votes + part + static_cast<std::uint32_t>(entries[k][i]));
        };
        const auto va = vote(0), vb = vote(1), vc = vote(2), vd = vote(3);
        a += va, b += vb, c += vc, d += vd;
        hn::StoreU(hn::LoadU(bytes, tally) + (va + vb) + (vc + vd), bytes, tally);
      }
      tally = row_tallies + row * width + part;
      hn::StoreU(a, bytes, tally), hn::StoreU(b, bytes, tally + width);
      hn::StoreU(c, bytes, tally + 2 * width), hn::StoreU(d, bytes, tally + 3 * width);
    }
  }
}

void add_to_slots(const std::uint8_t* tallies, std::size_t width,
                  std::span<const std::uint32_t> slots, float* histograms, std::size_t stride) {
  constexpr hn::Rebind<std::uint8_t, FloatTag> bytes;
  for (const std::uint32_t slot : slots) {
    float* histogram = histograms + slot * stride;
    for (std::size_t part = 0; part < width; part += tally_step) {
      for (std::size_t i = 0; i < tally_step; i += lanes) {
        const Ints counts = hn::PromoteTo(ints, hn::LoadU(bytes, tallies + i));
        store(load(histogram + i) + hn::ConvertTo(floats, counts), histogram + i);
      }
      tallies += tally_step, histogram += tally_step;
    }
  }
}

void blend_near(Vec3 centre, const PointColumns& near, float radius, const float* histograms,
                std::size_t stride, std::span<float> blend) {
  constexpr hn::CappedTag<float, 8> tag;
  constexpr std::size_t step = hn::MaxLanes(tag), vectors = histogram_step / step, batch = 256;
  const ColumnReader in(near);
  const Floats scale = splat(radius * radius), least = scale * splat(1e-20F);
  for (std::size_t part = 0; part < blend.size(); part += histogram_step) {
    hn::Vec<decltype(tag)> sums[vectors];
    for (auto& each : sums) each = hn::Zero(tag);
    for (std::size_t first = 0; first < near.size; first += batch) {
      const std::size_t count = std::min(batch, near.size - first);
      float weights[batch];
      for (std::size_t i = 0; i < count; i += lanes) {
        const Vectors offset = in.points(first + i) - splat(centre);
        const Floats squared = dot(offset, offset);
        store(hn::IfThenElseZero(squared > least, scale / squared), weights + i);
      }
      for (std::size_t i = 0; i < count; ++i) {
        const float* histogram = histograms + near.source[first + i] * stride + part;
        for (std::size_t k = 0; k < vectors; ++k) {
          sums[k] =
              hn::MulAdd(hn::Set(tag, weights[i]), hn::LoadU(tag, histogram + k * step), sums[k]);
        }
      }
    }
    float values[histogram_step];
    for (std::size_t k = 0; k < vectors; ++k) hn::StoreU(sums[k], tag, values + k * step);
    std::copy_n(values, std::min(histogram_step, blend.size() - part), &blend[part]);
  }
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(tally_codes);
HWY_EXPORT(add_to_slots);
HWY_EXPORT(blend_near);

void tally_pairs(const PairCodes& codes, const std::uint8_t* votes, std::size_t width,
                 std::uint8_t* row_tallies, std::uint8_t* column_tallies) {
  HWY_DYNAMIC_DISPATCH(tally_codes)(codes, votes, width, row_tallies, column_tallies);
}

void add_tallies(const std::uint8_t* tallies, std::size_t width,
                 std::span<const std::uint32_t> slots, float* histograms, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(add_to_slots)(tallies, width, slots, histograms, stride);
}

void blend_histograms(Vec3 centre, const PointColumns& near, float radius, const float* histograms,
                      std::size_t stride, std::span<float> blend) {
  HWY_DYNAMIC_DISPATCH(blend_near)(centre, near, radius, histograms, stride, blend);
}

}  // namespace descry
#endif
