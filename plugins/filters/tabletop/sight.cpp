#include "tabletop/sight.hpp"

#include <limits>

namespace descry {
namespace {

constexpr float out_of_sight = std::numeric_limits<float>::infinity();

Voxels direction_grid(std::span<const Vec3> centres, float voxel, Vec3 eye) {
  std::vector<Vec3> directions;
  directions.reserve(centres.size());
  for (const Vec3 centre : centres) directions.push_back(unit(centre - eye));
  return {directions, 1.5F * voxel / std::max(voxel, norm(centroid(centres) - eye))};
}

}  // namespace

Sight::Sight(std::span<const Vec3> centres, float voxel, Vec3 eye)
    : eye_(eye),
      directions_(direction_grid(centres, voxel, eye)),
      ranges_(directions_.count(), out_of_sight) {
  for (std::size_t i = 0; i < centres.size(); ++i) {
    float& range = ranges_[directions_.of_points()[i]];
    range = std::min(range, norm(centres[i] - eye));
  }
}

float Sight::behind(Vec3 point) const {
  const std::uint32_t pixel = directions_.at(direction(point));
  return pixel == Voxels::none ? -out_of_sight : norm(point - eye_) - ranges_[pixel];
}

}  // namespace descry
