#pragma once

#include "tabletop/plane.hpp"
#include "tabletop/surface.hpp"

namespace descry {

/// A nearly flat patch: the face of a box, or a strip of a can.
struct Facet {
  Plane plane;
  float voxels = 0;
  bool hollow = false;
  /// Some of its voxels, evenly drawn.
  std::vector<Vec3> samples = {};
};

struct Facets {
  std::vector<Facet> all;
  std::vector<std::uint32_t> of_voxels;
  /// The pairs that are neighbours on one smooth, hollow surface, as inside a bowl.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> hollows;
};

/// Divides a surface, whose voxels have this size, into facets.
Facets find_facets(const Surface& surface, float voxel);

}  // namespace descry
