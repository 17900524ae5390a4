#pragma once

#include <optional>

#include <descry/point_tree.hpp>

namespace descry {

/// The local reference frame of SHOT and USC (Tombari et al. 2010).
struct LocalFrame {
  Vec3 centre, x, y, z;
};

/// The principal axes of the points within the radius, each weighted by how far inside it is, and
/// turned toward the side with more points. None if fewer than five lie off the centre.
std::optional<LocalFrame> local_frame(Vec3 centre, const PointColumns& near, float radius);

}  // namespace descry
