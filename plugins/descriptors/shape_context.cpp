#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"

namespace descry {
namespace {

struct ShapeContext {
  int shells = 5, elevations = 6, azimuths = 12;

  static void declare(Declaration<ShapeContext>& stage) {
    stage.descriptor("shape_context",
                     "Share of the points in log-polar bins about the centroid, with z as the "
                     "pole. Ignores size, but not pose.");
    stage
        .parameter("shells", &ShapeContext::shells,
                   "Number of shells, evenly spaced in the logarithm of the radius, from 1/4 to 2 "
                   "times the root mean square. The first and last take what lies beyond.")
        .between(1, 64);
    stage.parameter("elevations", &ShapeContext::elevations, "Number of bands of equal area.")
        .between(1, 64);
    stage.parameter("azimuths", &ShapeContext::azimuths, "Number of sectors about z.")
        .between(1, 64);
  }

  Vector operator()(const Cloud& cloud) const {
    require_points(cloud);
    const Moments m = moments(cloud.points);
    const auto inner = static_cast<float>(std::sqrt(std::max(0.0, m.xx + m.yy + m.zz)) / 4);
    std::vector<float> counts(shells * elevations * azimuths);
    for (const Vec3 point : cloud.points) {
      const Vec3 p = point - m.centroid;
      const float radius = norm(p);
      const int shell = bin_of(std::log2(radius / inner) / 3, shells);
      const int band = bin_of((p.z / radius + 1) / 2, elevations);
      const int sector = bin_of(std::atan2(p.y, p.x) / (2 * std::numbers::pi) + 0.5, azimuths);
      ++counts[(shell * elevations + band) * azimuths + sector];
    }
    scale_to_sum(counts);
    return {counts};
  }
};

DESCRY_STAGE(ShapeContext)

}  // namespace
}  // namespace descry
