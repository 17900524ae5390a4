#include <descry/geometry.hpp>
#include <descry/neighbours.hpp>
#include <descry/plugin.hpp>
#include <descry/voxels.hpp>

#include "histogram.hpp"

namespace descry {
namespace {

/// PCL's version measures from whichever neighbour its search finds first, and so changes with the
/// order of the points. This one measures from the nearest, as the method intends.
struct Grsd {
  enum Surface { noise, plane, cylinder, sphere, edge, empty, kinds };

  Length voxel = pcr(12), radius = pcr(15), plane_radius = pcr(150);

  static void declare(Declaration<Grsd>& stage) {
    stage.descriptor("grsd",
                     "Global Radius-based Surface Descriptor: how often voxels of noise, plane, "
                     "cylinder, sphere, edge and empty space lie side by side. 21 counts.");
    stage.parameter("voxel", &Grsd::voxel, "Edge of a voxel.").above(0);
    stage.parameter("radius", &Grsd::radius, "Radius of the patch that gives a voxel its kind.")
        .above(0);
    stage
        .parameter("plane_radius", &Grsd::plane_radius,
                   "The radius of curvature that stands for a plane. The limits between the kinds "
                   "are fixed shares of it; the authors took 20 cm.")
        .above(0);
  }

  /// The least and greatest radius of curvature, from how the normals turn with distance.
  std::pair<float, float> radii(const Normals& normals, const std::vector<Neighbour>& patch) const {
    if (patch.size() < 2) return {0, 0};
    constexpr int rings = 5;
    const float reach = radius.metres();
    const std::uint32_t origin = std::ranges::min(patch, {}, &Neighbour::squared_distance).index;
    std::array<float, rings> least{1, 2, 2, 2, 2}, most{1};  // Cosines; 2 marks an empty ring.
    for (const Neighbour& near : patch) {
      const int ring = bin_of(std::sqrt(near.squared_distance) / reach, rings);
      const float cosine =
          std::abs(dot(normals.directions[near.index], normals.directions[origin]));
      least[ring] = std::min(least[ring], cosine);
      most[ring] = std::max(most[ring], cosine);
    }
    const auto fit = [&](const auto& cosines) {  // Least squares for distance = radius * angle.
      float products = 0, squares = 0;
      for (int ring = 0; ring < rings; ++ring) {
        if (least[ring] == 2) continue;
        const float angle = std::acos(std::min(1.F, cosines[ring]));
        products += angle * (static_cast<float>(ring) + 0.5F) * reach / rings;
        squares += angle * angle;
      }
      const float flat = plane_radius.metres();
      return squares > 0 ? std::min(products / squares, flat) : flat;
    };
    return std::minmax({1.1F * fit(most), 0.9F * fit(least)});  // The authors' correction of bias.
  }

  Surface kind(std::pair<float, float> curvature_radii) const {
    const float low = curvature_radii.first / plane_radius.metres();
    const float high = curvature_radii.second / plane_radius.metres();
    if (low > 0.5F) return plane;
    if (high > 0.875F) return cylinder;
    if (low < 0.075F) return noise;
    return high - low < 0.25F ? sphere : edge;
  }

  Vector operator()(const Cloud& cloud, const Normals& normals) const {
    require_points(cloud);
    check_radius(cloud, radius.metres());
    const Voxels voxels(cloud.points, voxel.metres());
    const NeighbourSearch search(cloud.points);
    std::vector<Neighbour> patch;
    std::vector<Surface> surfaces;
    for (const Vec3 centre : voxels.means(cloud.points)) {
      search.within(centre, radius.metres(), patch);
      std::erase_if(patch, [&](const Neighbour& near) { return !normals.defined(near.index); });
      surfaces.push_back(kind(radii(normals, patch)));
    }

    std::array<std::array<float, kinds>, kinds> transitions{};
    for (const auto [x, y, z] : Voxels::forward_steps(1)) {
      for (std::uint32_t i = 0; i < voxels.count(); ++i) {
        for (const std::uint32_t j :
             {voxels.beside(i, {x, y, z}), voxels.beside(i, {-x, -y, -z})}) {
          ++transitions[surfaces[i]][j == Voxels::none ? empty : surfaces[j]];
        }
      }
    }
    Vector result;
    for (int a = 0; a < kinds; ++a) {
      for (int b = a; b < kinds; ++b)
        result.values.push_back(transitions[a][b] + transitions[b][a]);
    }
    return result;
  }
};

DESCRY_STAGE(Grsd)

}  // namespace
}  // namespace descry
