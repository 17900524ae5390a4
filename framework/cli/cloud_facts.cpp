#include "cli/cloud_facts.hpp"

#include <algorithm>
#include <limits>

namespace descry {

Json cloud_facts(const Cloud& cloud) {
  using Position = std::array<double, 3>;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Position centroid{}, low{infinity, infinity, infinity}, high{-infinity, -infinity, -infinity};
  for (const Vec3 point : cloud.points) {
    const Position position{point.x, point.y, point.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      centroid[axis] += position[axis] / static_cast<double>(cloud.points.size());
      low[axis] = std::min(low[axis], position[axis]);
      high[axis] = std::max(high[axis], position[axis]);
    }
  }
  for (Position* position : {&centroid, &low, &high}) {
    for (std::size_t axis = 0; axis < 3; ++axis) (*position)[axis] += cloud.origin[axis];
  }
  return {{"points", cloud.points.size()},
          {"invalid_points", cloud.invalid_points},
          {"centroid", centroid},
          {"min", low},
          {"max", high},
          {"viewpoint", cloud.viewpoint ? Json(cloud.absolute(*cloud.viewpoint)) : Json()},
          {"normals", !cloud.normals.empty()},
          {"colours", !cloud.colours.empty()}};
}

}  // namespace descry
