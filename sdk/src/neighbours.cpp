#include <algorithm>
#include <tuple>

#include <descry/neighbours.hpp>

namespace descry {
namespace {

struct NearestQuery {
  const PointTree& tree;
  Vec3 centre;
  std::size_t count;
  /// In order.
  std::vector<Neighbour>& best;

  static bool nearer(const Neighbour& a, const Neighbour& b) {
    return std::tie(a.squared_distance, a.index) < std::tie(b.squared_distance, b.index);
  }

  void offer(Neighbour candidate) {
    if (best.size() < count) {
      best.emplace_back();
    } else if (!nearer(candidate, best.back())) {
      return;
    }
    std::size_t place = best.size() - 1;
    for (; place > 0 && nearer(candidate, best[place - 1]); --place) best[place] = best[place - 1];
    best[place] = candidate;
  }

  void visit(std::uint32_t node) {
    const auto nodes = tree.nodes();
    if (tree.is_leaf(node)) {
      // Copies of one point are in the order of their indices, so the first few will do.
      const std::size_t begin = nodes[node].begin, size = nodes[node].end - begin;
      const std::size_t end = begin + (nodes[node].box.is_point() ? std::min(size, count) : size);
      for (std::size_t slot = begin; slot < end; ++slot) {
        const Vec3 offset = tree.points().point(slot) - centre;
        offer({tree.points().source[slot], dot(offset, offset)});
      }
      return;
    }
    const auto with_gap = [&](std::uint32_t child) {
      return std::pair(squared_gap(nodes[child].box, Box::at(centre)), child);
    };
    auto first = with_gap(node + 1), second = with_gap(nodes[node + 1].after);
    if (second.first < first.first) std::swap(first, second);
    for (const auto& [gap, child] : {first, second}) {
      if (best.size() < count || gap <= best.back().squared_distance) visit(child);
    }
  }
};

}  // namespace

void NeighbourSearch::within(Vec3 centre, float radius, std::vector<Neighbour>& found) const {
  thread_local PointColumns scratch;
  PointColumns& near = scratch;
  tree_.gather(Box::at(centre), std::max(radius, 0.F), near);
  found.resize(near.size);
  for (std::size_t i = 0; i < near.size; ++i) {
    const Vec3 offset = near.point(i) - centre;
    found[i] = {tree_.points().source[near.source[i]], dot(offset, offset)};
  }
}

void NeighbourSearch::nearest(Vec3 centre, std::size_t count, std::vector<Neighbour>& found) const {
  found.clear();
  found.reserve(std::min(count, tree_.points().size));
  if (count > 0 && tree_.points().size > 0) NearestQuery{tree_, centre, count, found}.visit(0);
}

std::vector<Neighbour> NeighbourSearch::within(Vec3 centre, float radius) const {
  std::vector<Neighbour> found;
  within(centre, radius, found);
  return found;
}

std::vector<Neighbour> NeighbourSearch::nearest(Vec3 centre, std::size_t count) const {
  std::vector<Neighbour> found;
  nearest(centre, count, found);
  return found;
}

}  // namespace descry
