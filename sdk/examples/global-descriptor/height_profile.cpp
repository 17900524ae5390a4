#include <algorithm>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

struct HeightProfile {
  int bins = 16;

  static void declare(descry::Declaration<HeightProfile>& stage) {
    stage.descriptor("height_profile", "Share of the points in each horizontal slice.");
    stage.parameter("bins", &HeightProfile::bins, "Number of slices.").between(1, 1000);
  }

  descry::Vector operator()(const descry::Cloud& cloud) const {
    descry::require_points(cloud);
    const auto [min, max] = descry::bounds(cloud.points);
    std::vector<float> shares(bins);
    for (const descry::Vec3 point : cloud.points) {
      // A camera's y points down.
      const float height = max.y > min.y ? (max.y - point.y) / (max.y - min.y) : 0;
      shares[std::min<int>(height * bins, bins - 1)] += 1.F / cloud.points.size();
    }
    return {shares};
  }
};

DESCRY_PLUGIN("height_profile", "1.0.0", HeightProfile)
