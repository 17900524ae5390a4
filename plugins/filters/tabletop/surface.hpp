#pragma once

#include <descry/voxels.hpp>

namespace descry {

/// A view's voxels as a graph, with normals that face the sensor.
class Surface {
 public:
  Surface(const Voxels& voxels, std::span<const Vec3> centres, Vec3 eye);

  /// The voxels that share a face, an edge or a corner with this one.
  std::span<const std::uint32_t> around(std::uint32_t voxel) const {
    return std::span(neighbours_).subspan(starts_[voxel], starts_[voxel + 1] - starts_[voxel]);
  }

  std::span<const Vec3> centres;
  std::vector<Vec3> normals;
  /// The mean cosine between a voxel's normal and its neighbours'.
  std::vector<float> flatness;

 private:
  std::vector<std::uint32_t> starts_, neighbours_;
};

}  // namespace descry
