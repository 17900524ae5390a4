#include <numeric>

#include <descry/neighbours.hpp>
#include <descry/parallel.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct StatisticalOutliers {
  int neighbours = 20;
  double deviations = 2;

  static void declare(Declaration<StatisticalOutliers>& stage) {
    stage.filter("statistical_outliers",
                 "Drops the points whose mean distance to their nearest neighbours is unusually "
                 "large.");
    stage.parameter("neighbours", &StatisticalOutliers::neighbours, "How many to measure to.")
        .between(1, 1000);
    stage
        .parameter("deviations", &StatisticalOutliers::deviations,
                   "Drop a point this many standard deviations above the cloud's mean.")
        .at_least(0);
  }

  Cloud operator()(const Cloud& cloud) const {
    const std::size_t count = cloud.points.size();
    if (count < 2) return cloud;
    const NeighbourSearch search(cloud.points);
    const PointColumns& sorted = search.tree().points();
    std::vector<double> spacings(count);
    parallel_blocks(count, 2048, [&](std::size_t begin, std::size_t end) {
      std::vector<Neighbour> found;
      for (std::size_t slot = begin; slot < end; ++slot) {
        search.nearest(sorted.point(slot), neighbours + 1, found);  // It finds itself too.
        double sum = 0;
        for (const Neighbour& near : found) sum += std::sqrt(near.squared_distance);
        spacings[sorted.source[slot]] = std::min(sum / (found.size() - 1), 1e20);
      }
    });
    const double mean = std::accumulate(spacings.begin(), spacings.end(), 0.0) / count;
    double squares = 0;
    for (const double spacing : spacings) squares += (spacing - mean) * (spacing - mean);
    // The margin keeps round-off from emptying a perfectly even cloud.
    const double limit = mean * (1 + 1e-9) + deviations * std::sqrt(squares / (count - 1));

    std::vector<std::uint32_t> kept;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (spacings[i] <= limit) kept.push_back(i);
    }
    return cloud.subset(kept);
  }
};

DESCRY_STAGE(StatisticalOutliers)

}  // namespace
}  // namespace descry
