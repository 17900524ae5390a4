#include <Eigen/Cholesky>

#include <descry/geometry.hpp>
#include <descry/neighbours.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"

namespace descry {
namespace {

/// The principal curvatures of a patch, in units of its radius: their mean, and half their
/// difference. A surface that bends away from its normal has negative ones.
struct Bend {
  double mean, spread;
};

/// Fits a quadric, because the curvatures that PCL takes from normals have no sign.
std::optional<Bend> bend_at(const Cloud& cloud, Vec3 centre, Vec3 normal, float radius,
                            const std::vector<Neighbour>& patch) {
  using Terms = Eigen::Matrix<float, 8, 1>;  // Six terms, the height, and padding for speed.
  const Vec3 u = unit(cross(normal, std::abs(normal.x) < 0.7F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
  const Rotation frame{u, cross(normal, u), normal};
  Eigen::Matrix<float, 8, 6> sums = Eigen::Matrix<float, 8, 6>::Zero();
  for (const Neighbour& near : patch) {
    const auto [x, y, z] = frame((1 / radius) * (cloud.points[near.index] - centre));
    const Terms terms{x * x, x * y, y * y, x, y, 1, z, 0};
    sums.noalias() += terms * terms.head<6>().transpose();
  }
  const auto solver = sums.topRows<6>().ldlt();
  if (!(solver.vectorD().minCoeff() > 1e-5F * static_cast<float>(patch.size()))) return {};
  const Eigen::Matrix<float, 6, 1> c = solver.solve(sums.row(6).transpose());

  // The eigenvalues of the shape operator, from the two fundamental forms.
  const double xx = 2 * c[0], xy = c[1], yy = 2 * c[2], p = c[3], q = c[4], w = 1 + p * p + q * q;
  const double mean =
      ((1 + q * q) * xx - 2 * p * q * xy + (1 + p * p) * yy) / (2 * w * std::sqrt(w));
  const double gaussian = (xx * yy - xy * xy) / (w * w);
  return Bend{mean, std::sqrt(std::max(0.0, mean * mean - gaussian))};
}

struct ShapeIndex {
  Length radius = pcr(12);
  int bins = 18, patches = 512;
  double flat = 0.1;

  static void declare(Declaration<ShapeIndex>& stage) {
    stage.descriptor("shape_index",
                     "A histogram of the surface's local form, from cup (0) through rut, saddle "
                     "and ridge to cap (1), and a last bin for flat points.");
    stage.parameter("radius", &ShapeIndex::radius, "Radius of a patch.").above(0);
    stage.parameter("bins", &ShapeIndex::bins, "Number of bins for curved points.")
        .between(1, 1024);
    stage.parameter("patches", &ShapeIndex::patches, "Most points, drawn at random, to measure at.")
        .at_least(1);
    stage
        .parameter("flat", &ShapeIndex::flat,
                   "A patch is flat if its curvedness times its radius is below this.")
        .at_least(0);
  }

  Vector operator()(const Cloud& cloud, const Normals& normals, Random& random) const {
    require_points(cloud);
    const float reach = radius.metres();
    check_radius(cloud, reach);
    const NeighbourSearch search(cloud.points);
    std::vector<Neighbour> patch;
    std::vector<float> counts(bins + 1);
    for (const std::uint32_t i : random.choose(patches, cloud.points.size())) {
      if (!normals.defined(i)) continue;
      search.within(cloud.points[i], reach, patch);
      const auto bend = bend_at(cloud, cloud.points[i], normals.directions[i], reach, patch);
      if (!bend) continue;
      const double index = 0.5 - std::atan2(bend->mean, bend->spread) / std::numbers::pi;
      ++counts[std::hypot(bend->mean, bend->spread) < flat ? bins : bin_of(index, bins)];
    }
    scale_to_sum(counts);
    return {counts};
  }
};

DESCRY_STAGE(ShapeIndex)

}  // namespace
}  // namespace descry
