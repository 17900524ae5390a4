#include <numbers>

#include <descry/local_parameters.hpp>
#include <descry/local_shape.hpp>
#include <descry/plugin.hpp>

#include "local/sites.hpp"
#include "local/sphere_kernel.hpp"

namespace descry {
namespace {

/// One over the cube root of each cell's volume, by elevation and shell; azimuth changes nothing.
std::vector<float> cell_weights(const ShellGrid& grid) {
  constexpr double pi = std::numbers::pi;
  const auto cubed_radius = [&](int shell) {
    const double ratio = static_cast<double>(grid.radius) / grid.inner_radius;
    return std::pow(grid.inner_radius * std::pow(ratio, 1.0 * shell / grid.shells), 3);
  };
  std::vector<float> weights;
  for (int k = 0; k < grid.elevations; ++k) {
    const double band =
        std::cos(pi * k / grid.elevations) - std::cos(pi * (k + 1) / grid.elevations);
    for (int j = 0; j < grid.shells; ++j) {
      const double volume =
          2 * pi / grid.azimuths * band * (cubed_radius(j + 1) - cubed_radius(j)) / 3;
      weights.push_back(static_cast<float>(1 / std::cbrt(volume)));
    }
  }
  return weights;
}

struct Usc : UscParameters {
  static void declare(Declaration<Usc>& stage) {
    stage.descriptor("usc",
                     "Unique Shape Context (Tombari et al. 2010) at each keypoint, or else at "
                     "every point: the neighbours in a spherical grid of a local frame, weighted "
                     "by density and volume. It needs five neighbours, and no normals.");
    declare_parameters(stage);
  }

  LocalFeatures operator()(const Cloud& cloud, const Keypoints* keypoints) const {
    validate();  // Radii in different units can be compared only now.
    const ShellGrid grid{inner_metres(), radius.metres(), azimuth_bins, elevation_bins,
                         radial_bins};
    const Sites sites(cloud, keypoints, grid.radius);
    const PointTree tree(cloud.points);
    std::vector<float> of_point;
    for (const LocalShape& shape : local_shapes(tree, density_metres(), ScatterAbout::point)) {
      of_point.push_back(1.F / std::max(shape.neighbours, 1U));
    }
    const std::vector<float> of_cell = cell_weights(grid);
    return sites.describe(tree, grid.radius, azimuth_bins * of_cell.size(),
                          [&](std::size_t site, const PointColumns& near, std::span<float> row) {
                            const auto frame =
                                local_frame(sites.positions[site], near, grid.radius);
                            if (!frame) return;
                            vote_usc(*frame, near, grid, of_point.data(), row);
                            for (; !row.empty(); row = row.subspan(of_cell.size())) {
                              for (std::size_t i = 0; i < of_cell.size(); ++i) row[i] *= of_cell[i];
                            }
                          });
  }
};

DESCRY_STAGE(Usc)

}  // namespace
}  // namespace descry
