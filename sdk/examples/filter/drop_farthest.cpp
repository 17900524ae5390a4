#include <algorithm>
#include <numeric>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

struct DropFarthest {
  double share = 0.02;

  static void declare(descry::Declaration<DropFarthest>& stage) {
    stage.filter("drop_farthest", "Drops the points farthest from the centroid.");
    stage.parameter("share", &DropFarthest::share, "Of the points to drop.").at_least(0).below(1);
  }

  descry::Cloud operator()(const descry::Cloud& cloud) const {
    const descry::Vec3 centre = descry::centroid(cloud.points);
    std::vector<std::uint32_t> kept(cloud.points.size());
    std::iota(kept.begin(), kept.end(), 0);
    std::ranges::stable_sort(kept, {}, [&](auto i) { return norm(cloud.points[i] - centre); });
    kept.resize(kept.size() - static_cast<std::size_t>(share * kept.size()));
    std::ranges::sort(kept);
    return cloud.subset(kept);  // Keeps the viewpoint, and each point's normal and colour.
  }
};

DESCRY_PLUGIN("drop_farthest", "1.0.0", DropFarthest)
