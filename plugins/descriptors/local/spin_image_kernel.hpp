#pragma once

#include <span>

#include <descry/point_tree.hpp>

namespace descry {

/// Adds each point of the cylinder about the axis, but for the centre, to its four nearest pixels.
void spin(Vec3 centre, Vec3 axis, const PointColumns& near, float bin_size, int bins,
          std::span<float> image);

}  // namespace descry
