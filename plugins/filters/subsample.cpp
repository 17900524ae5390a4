#include <algorithm>

#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Subsample {
  double fraction = 1, distance = 1;
  std::optional<int> count;

  static void declare(Declaration<Subsample>& stage) {
    stage.filter("subsample", "Keeps some of the points, drawn at random; at least one.");
    stage.parameter("fraction", &Subsample::fraction, "Share of the points to keep.")
        .above(0)
        .at_most(1);
    stage
        .parameter("distance", &Subsample::distance,
                   "Thin the cloud as if the camera were this many times as far away: keep "
                   "1 / distance^2 of it.")
        .at_least(1);
    stage.parameter("count", &Subsample::count, "Keep at most this many points.").at_least(1);
  }

  Cloud operator()(const Cloud& cloud, Random& random) const {
    const double share = fraction / (distance * distance);
    double wanted = std::max(1.0, std::round(share * static_cast<double>(cloud.points.size())));
    if (count) wanted = std::min<double>(wanted, *count);
    return cloud.subset(random.choose(static_cast<std::size_t>(wanted), cloud.points.size()));
  }
};

DESCRY_STAGE(Subsample)

}  // namespace
}  // namespace descry
