#include <descry/point_tree.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gather_kernel.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <descry/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {

/// Appends to `to`, which holds `count` points, those of the slots that are near the box.
template <bool with_normals>
HWY_INLINE std::size_t keep_near(const PointColumns& from, std::uint32_t begin, std::uint32_t end,
                                 const Box& box, float radius, PointColumns& to,
                                 std::size_t count) {
  if (to.x.size() < count + end - begin + PointColumns::padding) {
    to.make_room(2 * (count + end - begin), with_normals);
  }
  const ColumnReader in(from);
  float *x = to.x.data(), *y = to.y.data(), *z = to.z.data();
  float *nx = to.nx.data(), *ny = to.ny.data(), *nz = to.nz.data();
  auto* source = reinterpret_cast<std::int32_t*>(to.source.data());
  const Vectors low = splat(box.low), high = splat(box.high);
  const Floats limit = splat(radius * radius);
  for (std::uint32_t i = begin; i < end; i += lanes) {
    const Vectors p = in.points(i);
    const Vectors gap = p - Vectors{hn::Clamp(p.x, low.x, high.x), hn::Clamp(p.y, low.y, high.y),
                                    hn::Clamp(p.z, low.z, high.z)};
    const Mask near = hn::And(dot(gap, gap) < limit, hn::FirstN(floats, end - i));
    const Packer pack(near);
    pack(p.x, x + count), pack(p.y, y + count), pack(p.z, z + count);
    pack(hn::Set(ints, i) + hn::Iota(ints, 0), source + count);
    if constexpr (with_normals) {
      const Vectors n = in.normals(i);
      pack(n.x, nx + count), pack(n.y, ny + count), pack(n.z, nz + count);
    }
    count += hn::CountTrue(floats, near);
  }
  return count;
}

template <bool with_normals>
void gather_columns(const PointTree& tree, const Box box, float radius, PointColumns& found,
                    std::uint32_t first_slot) {
  const std::span<const PointTree::Node> nodes = tree.nodes();
  // The margin keeps a node whose gap rounds differently from that of its nearest point.
  const float limit = radius * radius * 1.00001F;
  found.make_room(0, with_normals);
  std::size_t count = 0;
  std::uint32_t begin = 0, end = 0;  // Adjacent leaves are taken as one run.
  for (std::size_t i = 0; i < nodes.size();) {
    const PointTree::Node& node = nodes[i];
    if (node.end <= first_slot || squared_gap(node.box, box) > limit) {
      i = node.after;
    } else if (node.end - node.begin > 4 * PointTree::leaf_size && !tree.is_leaf(i)) {
      // Smaller nodes are quicker to scan than to branch on.
      ++i;
    } else {
      if (node.begin != end) {
        count = keep_near<with_normals>(tree.points(), begin, end, box, radius, found, count);
        begin = node.begin;
      }
      begin = std::max(begin, first_slot);
      end = node.end;
      i = node.after;
    }
  }
  found.close(keep_near<with_normals>(tree.points(), begin, end, box, radius, found, count));
}

void gather_near(const PointTree& tree, const Box& box, float radius, PointColumns& found,
                 std::uint32_t first_slot) {
  tree.points().nx.empty() ? gather_columns<false>(tree, box, radius, found, first_slot)
                           : gather_columns<true>(tree, box, radius, found, first_slot);
}

}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(gather_near);

void PointTree::gather(const Box& box, float radius, PointColumns& found,
                       std::uint32_t first_slot) const {
  HWY_DYNAMIC_DISPATCH(gather_near)(*this, box, radius, found, first_slot);
}

}  // namespace descry
#endif
