#include "tabletop/surface.hpp"

#include <numeric>

#include <descry/geometry.hpp>

namespace descry {
namespace {

/// The direction of least variance, by three steps of inverse iteration from the line of sight,
/// which also settles its sign. It is many times faster than a decomposition.
Vec3 facing_normal(const Surface& surface, std::uint32_t voxel, Vec3 eye) {
  const Vec3 centre = surface.centres[voxel], sight = unit(eye - centre);
  Vec3 sum, x, y, z;  // The rows of the scatter matrix.
  for (const std::uint32_t near : surface.around(voxel)) {
    const Vec3 d = surface.centres[near] - centre;
    sum = sum + d, x = x + d.x * d, y = y + d.y * d, z = z + d.z * d;
  }
  const Vec3 mean = (1 / static_cast<float>(surface.around(voxel).size() + 1)) * sum;
  x = x - mean.x * sum, y = y - mean.y * sum, z = z - mean.z * sum;
  const float trace = x.x + y.y + z.z;
  if (!(trace > 0)) return sight;
  x = (1 / trace) * x, y = (1 / trace) * y, z = (1 / trace) * z;
  x.x += 1e-3F, y.y += 1e-3F, z.z += 1e-3F;
  const Rotation adjugate{cross(y, z), cross(z, x), cross(x, y)};
  return unit(adjugate(adjugate(adjugate(sight))));
}

}  // namespace

Surface::Surface(const Voxels& voxels, std::span<const Vec3> voxel_centres, Vec3 eye)
    : centres(voxel_centres),
      normals(voxels.count()),
      flatness(voxels.count()),
      starts_(voxels.count() + 2) {
  static const std::vector<Voxels::Cell> steps = Voxels::forward_steps(1);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
  links.reserve(7 * voxels.count());
  for (std::uint32_t a = 0; a < voxels.count(); ++a) {
    for (const Voxels::Cell step : steps) {
      const std::uint32_t b = voxels.beside(a, step);
      if (b != Voxels::none) links.emplace_back(a, b), ++starts_[a + 2], ++starts_[b + 2];
    }
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  neighbours_.resize(starts_.back());
  for (const auto& [a, b] : links) {
    neighbours_[starts_[a + 1]++] = b;
    neighbours_[starts_[b + 1]++] = a;
  }

  std::vector<Vec3> rough(voxels.count());
  for (std::uint32_t i = 0; i < voxels.count(); ++i) rough[i] = facing_normal(*this, i, eye);
  // Averaging over like neighbours only takes out the sensor's steps and keeps the edges.
  for (std::uint32_t i = 0; i < voxels.count(); ++i) {
    Vec3 sum = 0.2F * rough[i];
    float cosines = 0;
    for (const std::uint32_t near : around(i)) {
      const float cosine = dot(rough[i], rough[near]);
      sum = sum + std::max(0.F, cosine - 0.8F) * rough[near];
      cosines += cosine;
    }
    normals[i] = unit(sum);
    flatness[i] = around(i).size() < 6 ? 0 : cosines / static_cast<float>(around(i).size());
  }
}

}  // namespace descry
