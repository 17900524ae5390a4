#pragma once

#include <descry/random.hpp>
#include <descry/voxels.hpp>

#include "tabletop/plane.hpp"

namespace descry {

/// A scene seen coarsely, which is enough to find its large planes.
struct CoarseScene {
  CoarseScene(std::span<const Vec3> points, float cell_size)
      : cell(cell_size), voxels(points, cell), centres(voxels.means(points)) {}

  float cell;
  Voxels voxels;
  std::vector<Vec3> centres;
};

/// A plane, and the one piece of it that is covered with points.
struct Sheet {
  Plane plane;
  /// The corners of its convex outline, about one cell inside the true edge, each with the inward
  /// normal of the side that ends there.
  std::vector<Plane> outline = {};
  /// The centres of the cells that fill it.
  std::vector<Vec3> cells = {};
  float area = 0;

  /// How far inside the outline a point lies, as seen along the normal; negative outside.
  float inset(Vec3 point) const;
};

/// The scene's large planes, found by RANSAC and removed in turn, those with many points first.
std::vector<Sheet> find_sheets(const CoarseScene& scene, float thickness, Random& random);

}  // namespace descry
