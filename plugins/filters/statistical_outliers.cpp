#include <numeric>

#include <descry/neighbours.hpp>
#include <descry/parallel.hpp>
#include <descry/plugin.hpp>

#include "nearest_kernel.hpp"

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

  /// Each point's mean distance to its neighbours.
  std::vector<double> mean_distances(const Cloud& cloud) const {
    const std::size_t ranks =
        std::min<std::size_t>(neighbours + 1, cloud.points.size());  // And itself.
    const NeighbourSearch search(cloud.points);
    const PointColumns& sorted = search.tree().points();
    const std::vector<PointTree::Group> groups = search.tree().groups(NearestDistances::stride);
    std::vector<double> means(cloud.points.size());
    parallel_blocks(groups.size(), 64, [&](std::size_t begin, std::size_t end) {
      std::vector<Neighbour> found;
      PointColumns candidates;
      NearestDistances nearest;
      for (const PointTree::Group& group : std::span(groups).subspan(begin, end - begin)) {
        // Most of a group's points are served by a little more than the first one needs.
        search.nearest(sorted.point(group.begin), ranks, found);
        const float squared_reach = 1.3F * found.back().squared_distance;
        search.tree().gather(group.box, std::sqrt(squared_reach), candidates);
        if (candidates.size > 40 * ranks) candidates.close(0);
        nearest.measure(sorted, group, candidates, ranks);
        for (std::uint32_t slot = group.begin, i = 0; slot < group.end; ++slot, ++i) {
          const bool served = nearest.at(i, ranks - 1) < squared_reach;
          if (!served) search.nearest(sorted.point(slot), ranks, found);
          double sum = 0;
          for (std::size_t rank = 1; rank < ranks; ++rank) {
            sum += std::sqrt(served ? nearest.at(i, rank) : found[rank].squared_distance);
          }
          means[sorted.source[slot]] = std::min(sum / (ranks - 1), 1e20);
        }
      }
    });
    return means;
  }

  Cloud operator()(const Cloud& cloud) const {
    const std::size_t count = cloud.points.size();
    if (count < 2) return cloud;
    const std::vector<double> spacings = mean_distances(cloud);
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
