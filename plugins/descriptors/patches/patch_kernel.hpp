#pragma once

#include <descry/point_tree.hpp>

#include "patches.hpp"

namespace descry {

/// The patch about each point of the tree, in the cloud's order. A neighbour's weight falls to zero
/// at the radius, so the result changes smoothly as points move.
std::vector<Patch> fit_patches(const PointTree& tree, float radius);

}  // namespace descry
