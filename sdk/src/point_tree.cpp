#include <cstring>
#include <limits>
#include <memory>

#include <Eigen/Core>

#include <descry/error.hpp>
#include <descry/parallel.hpp>
#include <descry/point_tree.hpp>

namespace descry {
namespace {

/// Sixteen bytes, so that moving or bounding a point is one instruction.
struct alignas(16) Entry {
  float position[3];
  std::uint32_t index;
};

Box bounds_of(std::span<const Entry> entries) {
  const auto load = [&](std::size_t i) {
    Eigen::Array4f lanes;
    std::memcpy(lanes.data(), &entries[i], sizeof(Entry));
    return lanes;
  };
  Eigen::Array4f low = load(0), high = low;
  for (std::size_t i = entries.size() % 2; i < entries.size(); i += 2) {
    low = low.min(load(i).min(load(i + 1)));
    high = high.max(load(i).max(load(i + 1)));
  }
  return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

/// Copies the entries in the lower half of the box to the front of `to` and the others to its back,
/// and counts the first. Neither half is empty. Unlike `std::partition` it has no branch to
/// mispredict.
std::uint32_t halve(std::span<const Entry> entries, const Box& box, Entry* to) {
  const Eigen::Array3f low(box.low.x, box.low.y, box.low.z);
  const Eigen::Array3f high(box.high.x, box.high.y, box.high.z);
  const Eigen::Array3f sides = high - low;
  const int axis =
      sides[2] > std::max(sides[0], sides[1]) ? 2 : static_cast<int>(sides[1] > sides[0]);
  float middle = low[axis] / 2 + high[axis] / 2;
  if (middle >= high[axis] || middle < low[axis]) middle = low[axis];
  Entry *front = to, *back = to + entries.size() - 1;
  for (const Entry& entry : entries) {
    const std::ptrdiff_t is_upper = entry.position[axis] > middle;
    std::memcpy(front, &entry, sizeof(Entry));  // An assignment would be split by member.
    std::memcpy(back, &entry, sizeof(Entry));
    front += 1 - is_upper, back -= is_upper;
  }
  return front - to;
}

struct TreeBuilder {
  std::span<const Vec3> normals;
  PointColumns& columns;

  void write_leaf(std::span<const Entry> entries, std::size_t slot) const {
    for (const auto& [position, index] : entries) {
      columns.x[slot] = position[0], columns.y[slot] = position[1], columns.z[slot] = position[2];
      if (!normals.empty()) {
        const Vec3 normal = normals[index];
        columns.nx[slot] = normal.x, columns.ny[slot] = normal.y, columns.nz[slot] = normal.z;
      }
      columns.source[slot++] = index;
    }
  }

  /// Appends the subtree of `entries`, whose first slot is `begin`. `spare` has room for as many.
  void grow(std::span<Entry> entries, Entry* spare, std::uint32_t begin,
            std::vector<PointTree::Node>& nodes) const {
    constexpr std::size_t worth_a_task = 1 << 15;
    const std::size_t self = nodes.size(), size = entries.size();
    const Box box = bounds_of(entries);
    nodes.push_back({{box, begin, static_cast<std::uint32_t>(begin + size)}});
    if (box.is_point()) std::ranges::sort(entries, {}, &Entry::index);
    if (box.is_point() || size <= PointTree::leaf_size) {
      write_leaf(entries, begin);
    } else {
      const std::uint32_t lower = halve(entries, box, spare);
      const auto grow_half = [&](bool upper, std::vector<PointTree::Node>& into) {
        const std::uint32_t first = upper ? lower : 0;
        grow({spare + first, upper ? size - lower : lower}, &entries[first], begin + first, into);
      };
      if (std::min<std::size_t>(lower, size - lower) < worth_a_task) {
        grow_half(false, nodes), grow_half(true, nodes);
      } else {
        std::vector<PointTree::Node> aside;
        parallel_each(2,
                      [&](std::size_t half) { grow_half(half == 1, half == 1 ? aside : nodes); });
        for (PointTree::Node& node : aside) node.after += nodes.size();
        nodes.insert(nodes.end(), aside.begin(), aside.end());
      }
    }
    nodes[self].after = nodes.size();
  }
};

}  // namespace

void PointColumns::make_room(std::size_t count, bool with_normals) {
  if (count + padding <= x.size() && with_normals != nx.empty()) return;
  const std::size_t room = std::max(count + padding, x.size());
  for (auto* column : {&x, &y, &z}) column->resize(room);
  for (auto* column : {&nx, &ny, &nz}) column->resize(with_normals ? room : 0);
  source.resize(room);
}

void PointColumns::close(std::size_t count) {
  size = count;
  for (auto* column : {&x, &y, &z}) {
    std::fill_n(column->data() + size, padding, std::numeric_limits<float>::infinity());
  }
}

PointTree::PointTree(std::span<const Vec3> points, std::span<const Vec3> normals) {
  const bool with_normals = !normals.empty();
  if (with_normals && normals.size() != points.size()) {
    throw Error("the normals are those of another cloud: their numbers differ");
  }
  const auto entries = std::make_unique_for_overwrite<Entry[]>(2 * points.size());
  std::size_t kept = 0;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!is_finite(points[i])) throw Error("cannot search among points that are not finite");
    entries[kept] = {{points[i].x, points[i].y, points[i].z}, i};
    kept += !with_normals || normals[i] != Vec3{};
  }
  nodes_.reserve(kept / 8);
  points_.make_room(kept, with_normals);
  if (kept > 0)
    TreeBuilder{normals, points_}.grow({entries.get(), kept}, &entries[kept], 0, nodes_);
  points_.close(kept);
}

std::vector<PointTree::Group> PointTree::groups(std::uint32_t most) const {
  std::vector<Group> found;
  for (std::size_t i = 0; i < nodes_.size();) {
    const Node& node = nodes_[i];
    if (node.end - node.begin > most && !is_leaf(i)) {
      ++i;
      continue;
    }
    for (std::uint32_t begin = node.begin; begin < node.end; begin += most) {
      found.push_back({node.box, begin, std::min(node.end, begin + most)});
    }
    i = node.after;
  }
  return found;
}

}  // namespace descry
