#pragma once

#include "tabletop/planes.hpp"

namespace descry {

/// The plane that objects stand on, with its normal upward, and the walls around it.
struct Table {
  Sheet top;
  std::vector<Plane> walls;
};

/// Tells the table from the floor, the walls and the faces of large objects. Throws if there is no
/// plane. `up`, unless it is zero, is roughly the table's normal.
Table find_table(const Cloud& cloud, const CoarseScene& scene, float thickness, Vec3 up,
                 Random& random);

/// The indices of the points over or near the table, between the two heights, less walls and rim.
std::vector<std::uint32_t> points_over(const Table& table, const Cloud& cloud,
                                       const CoarseScene& scene, float lowest, float highest);

}  // namespace descry
