#pragma once

#include <descry/drawing.hpp>
#include <descry/geometry.hpp>

namespace descry {

/// `axis` or its opposite: the one on whose side of `centre` most points lie. On a tie it points
/// away from the longer tail, so that the choice never depends on the cloud's pose.
Vec3 toward_majority(const Cloud& cloud, Vec3 centre, Vec3 axis, double variance);

/// The cloud in the right-handed frame at `centre` that has these x and z axes.
Cloud in_frame(const Cloud& cloud, Vec3 centre, Vec3 x, Vec3 z);

/// An aligned cloud with its axes.
Drawing draw_aligned(const Cloud& aligned);

}  // namespace descry
