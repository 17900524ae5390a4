#pragma once

#include <descry/point_tree.hpp>

namespace descry {

/// For each point of the group, writes the least squared distance above zero to any of `others`,
/// or infinity, and whether `others` has the point more than once.
void nearest_squares(const PointColumns& points, const PointTree::Group& group,
                     const PointColumns& others, float* squares, bool* repeated);

}  // namespace descry
