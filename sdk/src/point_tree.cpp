#include <cstring>
#include <limits>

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

/// Moves the entries in the lower half of the box to the front, and counts them. Neither half is
/// empty. Unlike `std::partition` it has no branch to mispredict.
std::uint32_t halve(std::span<Entry> entries, const Box& box) {
  const Eigen::Array3f low(box.low.x, box.low.y, box.low.z);
  const Eigen::Array3f high(box.high.x, box.high.y, box.high.z);
  int axis = 0;
  (high - low).maxCoeff(&axis);
  float middle = low[axis] / 2 + high[axis] / 2;
  if (middle >= high[axis] || middle < low[axis]) middle = low[axis];
  Entry* lower_end = entries.data();
  for (Entry& entry : entries) {
    const bool is_lower = entry.position[axis] <= middle;
    std::swap(entry, *lower_end);
    lower_end += is_lower;
  }
  return lower_end - entries.data();
}

/// Appends the subtree of `entries`, whose first slot is `begin`.
void grow(std::span<Entry> entries, std::uint32_t begin, std::vector<PointTree::Node>& nodes) {
  constexpr std::size_t worth_a_task = 1 << 15;
  const std::size_t self = nodes.size();
  const Box box = bounds_of(entries);
  nodes.push_back({{box, begin, static_cast<std::uint32_t>(begin + entries.size())}});
  if (box.is_point()) {
    std::ranges::sort(entries, {}, &Entry::index);
  } else if (entries.size() > PointTree::leaf_size) {
    const std::uint32_t lower = halve(entries, box);
    std::vector<PointTree::Node> aside;
    if (std::min<std::size_t>(lower, entries.size() - lower) < worth_a_task) {
      grow(entries.first(lower), begin, nodes);
      grow(entries.subspan(lower), begin + lower, nodes);
    } else {
      parallel_each(2, [&](std::size_t half) {
        half == 0 ? grow(entries.first(lower), begin, nodes)
                  : grow(entries.subspan(lower), begin + lower, aside);
      });
    }
    for (PointTree::Node& node : aside) node.after += nodes.size();
    nodes.insert(nodes.end(), aside.begin(), aside.end());
  }
  nodes[self].after = nodes.size();
}

}  // namespace

void PointColumns::make_room(std::size_t count, bool with_normals) {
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
  std::vector<Entry> entries(points.size());
  std::size_t kept = 0;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!is_finite(points[i])) throw Error("cannot search among points that are not finite");
    entries[kept] = {{points[i].x, points[i].y, points[i].z}, i};
    kept += !with_normals || normals[i] != Vec3{};
  }
  entries.resize(kept);
  nodes_.reserve(kept / 8);
  if (kept > 0) grow(entries, 0, nodes_);

  points_.make_room(kept, with_normals);
  for (std::size_t slot = 0; slot < kept; ++slot) {
    const auto [position, index] = entries[slot];
    points_.x[slot] = position[0], points_.y[slot] = position[1], points_.z[slot] = position[2];
    points_.source[slot] = index;
    if (!with_normals) continue;
    const Vec3 normal = normals[index];
    points_.nx[slot] = normal.x, points_.ny[slot] = normal.y, points_.nz[slot] = normal.z;
  }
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
