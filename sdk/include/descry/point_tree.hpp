#pragma once

// The form of a cloud that vector kernels work on. For plain queries see `neighbours.hpp`.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <descry/vec3.hpp>

namespace descry {

struct Box {
  Vec3 low, high;

  static Box at(Vec3 point) { return {point, point}; }
  bool is_point() const { return low == high; }
  bool operator==(const Box&) const = default;
};

/// The squared distance between the nearest points of two boxes.
inline float squared_gap(const Box& a, const Box& b) {
  const auto gap = [](float below, float above) {
    const float widest = std::max(below, above);
    return widest + std::abs(widest);  // Twice the positive part, with no branch.
  };
  const Vec3 below = a.low - b.high, above = b.low - a.high;
  const Vec3 gaps =
      0.5F * Vec3{gap(below.x, above.x), gap(below.y, above.y), gap(below.z, above.z)};
  return dot(gaps, gaps);
}

/// Points with one array for each coordinate. After the last come `padding` points that are
/// outside every radius, so that a kernel may always load whole vectors.
struct PointColumns {
  static constexpr std::size_t padding = 16;

  std::size_t size = 0;
  std::vector<float> x, y, z;
  /// Empty if the tree was given no normals.
  std::vector<float> nx, ny, nz;
  /// In a tree, each point's index in the cloud. In what is gathered from one, its slot there.
  std::vector<std::uint32_t> source;

  Vec3 point(std::size_t i) const { return {x[i], y[i], z[i]}; }
  Vec3 normal(std::size_t i) const { return {nx[i], ny[i], nz[i]}; }

  /// Makes room for `count` points and the padding. It never shrinks the arrays.
  void make_room(std::size_t count, bool with_normals);
  /// Sets the size, and writes the padding.
  void close(std::size_t count);
};

/// A k-d tree that keeps near points in consecutive *slots*. Each box is tight and is halved along
/// its longest side, so a far outlier costs one level.
///
/// A kernel takes the points a group at a time, gathers the group's surroundings once, and tests
/// each of its points against them a vector at a time.
class PointTree {
 public:
  /// The points in the slots from `begin` up to `end`.
  struct Group {
    Box box;
    std::uint32_t begin = 0, end = 0;
  };
  /// In depth-first order: a node's children are the next node, and that one's `after`.
  struct Node : Group {
    /// The first node that is not below this one.
    std::uint32_t after = 0;
  };
  /// Only a leaf of copies of one point holds more.
  static constexpr std::uint32_t leaf_size = 32;

  /// With normals, one for each point, it leaves out the points whose normal is zero.
  explicit PointTree(std::span<const Vec3> points, std::span<const Vec3> normals = {});

  const PointColumns& points() const { return points_; }
  std::span<const Node> nodes() const { return nodes_; }
  bool is_leaf(std::size_t node) const { return nodes_[node].after == node + 1; }

  /// Divides all slots, in order, into compact groups of at most `most` points.
  std::vector<Group> groups(std::uint32_t most = leaf_size) const;

  /// Replaces `found` by the points strictly within `radius` of the box, in the order of their
  /// slots, from `first_slot` on.
  void gather(const Box& box, float radius, PointColumns& found,
              std::uint32_t first_slot = 0) const;

 private:
  PointColumns points_;
  std::vector<Node> nodes_;
};

}  // namespace descry
