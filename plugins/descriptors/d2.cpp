#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"

namespace descry {
namespace {

struct D2 {
  int bins = 64, pairs = 16384;

  static void declare(Declaration<D2>& stage) {
    stage.descriptor("d2",
                     "Shape distribution: a histogram of the distances between random pairs of "
                     "points, from 0 to 3 times their mean. Ignores pose and size.");
    stage.parameter("bins", &D2::bins, "Number of bins.").between(1, 4096);
    stage.parameter("pairs", &D2::pairs, "Number of pairs drawn.").between(1, 1e7);
  }

  Vector operator()(const Cloud& cloud, Random& random) const {
    require_points(cloud);
    const auto draw = [&] { return cloud.points[random.below(cloud.points.size())]; };
    std::vector<float> distances(pairs);
    for (float& distance : distances) {
      const Vec3 first = draw();
      distance = norm(first - draw());
    }
    const double mean = std::accumulate(distances.begin(), distances.end(), 0.0) / pairs;
    const auto per_metre = static_cast<float>(mean > 0 ? 1 / (3 * mean) : 0);
    std::vector<float> counts(bins);
    for (const float distance : distances) ++counts[bin_of(distance * per_metre, bins)];
    scale_to_sum(counts);
    return {counts};
  }
};

DESCRY_STAGE(D2)

}  // namespace
}  // namespace descry
