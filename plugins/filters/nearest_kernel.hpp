#pragma once

#include <vector>

#include <descry/point_tree.hpp>

namespace descry {

/// The least squared distances from each point of a group to some candidates, ascending.
struct NearestDistances {
  static constexpr std::size_t stride = PointTree::leaf_size;

  /// Rank by rank; infinite where the candidates ran out.
  std::vector<float> values;

  float at(std::size_t point, std::size_t rank) const { return values[rank * stride + point]; }
  /// The group has at most `stride` points.
  void measure(const PointColumns& points, const PointTree::Group& group,
               const PointColumns& candidates, std::size_t ranks);
};

}  // namespace descry
