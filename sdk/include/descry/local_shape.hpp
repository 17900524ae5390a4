#pragma once

#include <cstdint>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/point_tree.hpp>

namespace descry {

/// How the points within a radius of one point, itself included, are spread.
struct LocalShape {
  /// The eigenvalues of their scatter matrix, largest first, not divided by their number. Each is
  /// good to about a millionth of the largest.
  float l1 = 0, l2 = 0, l3 = 0;
  /// The unit eigenvector of `l3`, of either sign; zero if the points lie on a line.
  Vec3 normal;
  std::uint32_t neighbours = 0;
};

enum class ScatterAbout : std::uint8_t { mean, point };

/// The shape around each point of the tree, by slot.
std::vector<LocalShape> local_shapes(const PointTree& tree, float radius, ScatterAbout about);

/// Turns each normal toward the cloud's viewpoint or, if it has none, away from its centroid.
void orient(Normals& normals, const Cloud& cloud);

}  // namespace descry
