#include "local/sites.hpp"

#include <algorithm>
#include <numeric>

#include <descry/error.hpp>
#include <descry/neighbours.hpp>
#include <descry/parallel.hpp>

namespace descry {

Sites::Sites(const Cloud& cloud, const Keypoints* keypoints, float radius) {
  check_radius(cloud, radius);
  if (!keypoints) {
    indices.resize(cloud.points.size());
    std::iota(indices.begin(), indices.end(), 0);
    positions = cloud.points;
    return;
  }
  indices = keypoints->indices;
  for (const std::uint32_t index : indices) {
    if (index >= cloud.points.size()) throw Error("a keypoint is not a point of this cloud");
    positions.push_back(cloud.points[index]);
  }
}

LocalFeatures Sites::features(Matrix rows) const {
  LocalFeatures features;
  for (std::size_t site = 0; site < positions.size(); ++site) {
    if (std::ranges::all_of(rows.row(site), [](float value) { return value == 0; })) continue;
    const std::size_t place = features.positions.size();
    if (place != site) std::ranges::copy(rows.row(site), rows.row(place).begin());
    features.positions.push_back(positions[site]);
  }
  rows.rows = features.positions.size();
  rows.values.resize(rows.rows * rows.columns);
  features.left_out = positions.size() - rows.rows;
  features.matrix = std::move(rows);
  return features;
}

LocalFeatures Sites::describe(const PointTree& tree, float radius, std::size_t columns,
                              const Describe& describe_site) const {
  Matrix rows(positions.size(), columns);
  parallel_blocks(positions.size(), 256, [&](std::size_t begin, std::size_t end) {
    PointColumns near;
    for (std::size_t site = begin; site < end; ++site) {
      tree.gather(Box::at(positions[site]), radius, near);
      describe_site(site, near, rows.row(site));
    }
  });
  return features(std::move(rows));
}

}  // namespace descry
