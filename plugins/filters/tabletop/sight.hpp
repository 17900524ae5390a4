#pragma once

#include <descry/geometry.hpp>
#include <descry/voxels.hpp>

namespace descry {

/// What an eye sees of a surface: the nearest voxel in each direction.
class Sight {
 public:
  Sight(std::span<const Vec3> centres, float voxel, Vec3 eye);

  /// How far a point is behind the first surface in its direction; minus infinity if there is none.
  float behind(Vec3 point) const;

 private:
  Vec3 direction(Vec3 point) const { return unit(point - eye_); }

  Vec3 eye_;
  Voxels directions_;
  std::vector<float> ranges_;
};

}  // namespace descry
