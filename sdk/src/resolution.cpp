#include <algorithm>
#include <limits>
#include <numeric>

#include <descry/cloud.hpp>
#include <descry/length.hpp>
#include <descry/parallel.hpp>

#include "spacing_kernel.hpp"

namespace descry {
namespace {

constexpr float no_neighbour = std::numeric_limits<float>::infinity();

/// Lowers `least` to the squared distance from `centre` to any other place below the node.
void lower_to_nearest(const PointTree& tree, std::uint32_t node, Vec3 centre, float& least) {
  const auto nodes = tree.nodes();
  if (tree.is_leaf(node)) {
    const std::uint32_t end = std::min(nodes[node].end, nodes[node].begin + PointTree::leaf_size);
    for (std::uint32_t slot = nodes[node].begin; slot < end; ++slot) {
      const Vec3 offset = tree.points().point(slot) - centre;
      if (const float squared = dot(offset, offset); squared > 0) least = std::min(least, squared);
    }
    return;
  }
  const auto gap = [&](std::uint32_t i) { return squared_gap(nodes[i].box, Box::at(centre)); };
  std::uint32_t first = node + 1, second = nodes[first].after;
  if (gap(second) < gap(first)) std::swap(first, second);
  for (const std::uint32_t child : {first, second}) {
    if (gap(child) < least) lower_to_nearest(tree, child, centre, least);
  }
}

/// Writes, by slot, the distance from each place in the group to the nearest other.
void measure_group(const PointTree& tree, const PointTree::Group& group, PointColumns& near,
                   std::span<float> distances) {
  const PointColumns& points = tree.points();
  // On an evenly sampled surface this reach finds nearly every answer; the rest are searched for.
  const float reach =
      norm(group.box.high - group.box.low) / std::sqrt(group.end - group.begin + 4.F);
  float squares[PointTree::leaf_size];
  bool repeated[PointTree::leaf_size];
  if (group.box.is_point()) {
    if (group.begin > 0 && points.point(group.begin - 1) == group.box.low) return;
    std::ranges::fill(squares, no_neighbour);
    std::ranges::fill(repeated, true);
  } else {
    tree.gather(group.box, reach, near);
    nearest_squares(points, group, near, squares, repeated);
  }
  for (std::uint32_t slot = group.begin, i = 0; slot < group.end; ++slot, ++i) {
    const Vec3 point = points.point(slot);
    std::uint32_t first_copy = repeated[i] ? group.begin : slot;
    while (points.point(first_copy) != point) ++first_copy;
    if (first_copy < slot) continue;
    if (squares[i] >= reach * reach) lower_to_nearest(tree, 0, point, squares[i]);
    distances[slot] = std::sqrt(squares[i]);
  }
}

}  // namespace

// Copies of a point count once, so that they neither make it zero nor outvote the other points.
double resolution(const Cloud& cloud) {
  const PointTree tree(cloud.points);
  const std::vector<PointTree::Group> groups = tree.groups();
  std::vector<float> distances(cloud.points.size(), no_neighbour);
  parallel_blocks(groups.size(), 256, [&](std::size_t begin, std::size_t end) {
    PointColumns near;
    for (std::size_t i = begin; i < end; ++i) measure_group(tree, groups[i], near, distances);
  });
  std::erase(distances, no_neighbour);
  if (distances.empty()) throw Error("pcr needs at least two distinct points");

  const auto middle = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, middle);
  std::erase_if(distances, [limit = 10 * *middle](float distance) { return distance > limit; });
  return std::accumulate(distances.begin(), distances.end(), 0.0) /
         static_cast<double>(distances.size());
}

}  // namespace descry
