// Short names for Highway kernels over `PointColumns`. Optional: it needs Highway's headers.
// Include it after <hwy/foreach_target.h>; this guard lets it in once for each instruction set.
#if defined(DESCRY_LANES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef DESCRY_LANES_TOGGLE
#undef DESCRY_LANES_TOGGLE
#else
#define DESCRY_LANES_TOGGLE
#endif

#include <array>

#include <hwy/highway.h>

#include <descry/point_tree.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, PointColumns::padding>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;
inline constexpr FloatTag floats;
inline constexpr IntTag ints;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);

/// A point or a direction in each lane.
struct Vectors {
  Floats x, y, z;
};

HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }
HWY_INLINE Vectors splat(Vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(floats, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, floats, to); }
HWY_INLINE void store(Ints value, std::int32_t* to) { hn::StoreU(value, ints, to); }
HWY_INLINE float sum(Floats value) { return hn::GetLane(hn::SumOfLanes(floats, value)); }

HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
  return hn::MulAdd(a.z, b.z, hn::MulAdd(a.y, b.y, a.x * b.x));
}
HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {hn::NegMulAdd(a.z, b.y, a.y * b.z), hn::NegMulAdd(a.x, b.z, a.z * b.x),
          hn::NegMulAdd(a.y, b.x, a.x * b.y)};
}
HWY_INLINE Vectors zero_unless(Mask keep, const Vectors& v) {
  return {hn::IfThenElseZero(keep, v.x), hn::IfThenElseZero(keep, v.y),
          hn::IfThenElseZero(keep, v.z)};
}

/// Holds the addresses of the columns, which the compiler would else read again after each store.
class ColumnReader {
 public:
  explicit ColumnReader(const PointColumns& from)
      : x_(from.x.data()),
        y_(from.y.data()),
        z_(from.z.data()),
        nx_(from.nx.data()),
        ny_(from.ny.data()),
        nz_(from.nz.data()) {}

  HWY_INLINE Vectors points(std::size_t i) const {
    return {load(x_ + i), load(y_ + i), load(z_ + i)};
  }
  HWY_INLINE Vectors normals(std::size_t i) const {
    return {load(nx_ + i), load(ny_ + i), load(nz_ + i)};
  }

 private:
  const float *x_, *y_, *z_, *nx_, *ny_, *nz_;
};

/// Stores the lanes that a mask chose side by side. It may write a whole vector.
class Packer {
 public:
  HWY_INLINE explicit Packer(Mask chosen) : order_(hn::IndicesFromVec(floats, order(chosen))) {}

  HWY_INLINE void operator()(Floats values, float* to) const {
    store(hn::TableLookupLanes(values, order_), to);
  }
  HWY_INLINE void operator()(Ints values, std::int32_t* to) const {
    store(hn::BitCast(ints, hn::TableLookupLanes(hn::BitCast(floats, values), order_)), to);
  }

 private:
  // Below 16 lanes Highway 1.0's `Compress` copies a table to the stack at each call, which takes
  // ten times as long as the rest.
  static HWY_INLINE Ints order(Mask chosen) {
    if (lanes > 8) return hn::Compress(hn::Iota(ints, 0), hn::RebindMask(ints, chosen));
    alignas(64) static constexpr auto orders = [] {
      std::array<std::array<std::uint8_t, 8>, 256> table{};
      for (unsigned bits = 0; bits < 256; ++bits) {
        for (std::uint8_t lane = 0, count = 0; lane < 8; ++lane) {
          if (bits >> lane & 1) table[bits][count++] = lane;
        }
      }
      return table;
    }();
    std::uint8_t bits[8];
    hn::StoreMaskBits(floats, chosen, bits);
    return hn::PromoteTo(ints,
                         hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), orders[bits[0]].data()));
  }

  decltype(hn::IndicesFromVec(floats, Ints())) order_;
};

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
