#include <algorithm>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

/// A type of the plugin's own. With a name and its fields, it can be wired, cached and saved.
struct CentreDistancesValue {
  static constexpr descry::TypeName type{.name = "centre_distances", .version = 1};

  std::vector<float> ascending;

  void fields(auto& archive) { archive(ascending); }
  /// Optional: lets the framework stop NaN where it arises.
  bool finite() const { return descry::Vector{ascending}.finite(); }
  /// Optional: the file that `descry run --save` writes.
  descry::Export exported() const { return descry::Vector{ascending}.exported(); }
};

struct CentreDistances {
  static void declare(descry::Declaration<CentreDistances>& stage) {
    stage.descriptor("centre_distances", "Each point's distance from the centroid.");
  }

  CentreDistancesValue operator()(const descry::Cloud& cloud) const {
    descry::require_points(cloud);
    const descry::Vec3 centre = descry::centroid(cloud.points);
    std::vector<float> distances;
    distances.reserve(cloud.points.size());
    for (const descry::Vec3 point : cloud.points) distances.push_back(norm(point - centre));
    std::ranges::sort(distances);
    return {distances};
  }
};

struct CentreDistancesQuantiles {
  int count = 16;

  static void declare(descry::Declaration<CentreDistancesQuantiles>& stage) {
    stage.descriptor("centre_distances_quantiles", "Evenly spaced quantiles of the distances.");
    stage.parameter("count", &CentreDistancesQuantiles::count, "How many.").between(1, 1000);
  }

  descry::Vector operator()(const CentreDistancesValue& distances) const {
    std::vector<float> quantiles(count);
    for (int i = 0; i < count; ++i) {
      quantiles[i] = distances.ascending[(2 * i + 1) * distances.ascending.size() / (2 * count)];
    }
    return {quantiles};
  }
};

DESCRY_PLUGIN("centre_distances", "1.0.0", CentreDistances, CentreDistancesQuantiles)
