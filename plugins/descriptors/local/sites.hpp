#pragma once

#include <functional>
#include <span>

#include <descry/cloud.hpp>
#include <descry/features.hpp>
#include <descry/point_tree.hpp>

namespace descry {

/// The points that a local descriptor is taken at: the keypoints, or else every point.
struct Sites {
  std::vector<std::uint32_t> indices;
  std::vector<Vec3> positions;

  /// Fails if the descriptor's radius does not suit the cloud.
  Sites(const Cloud& cloud, const Keypoints* keypoints, float radius);

  /// Of one row for each site, those that are not all zero. The others are counted as left out.
  LocalFeatures features(Matrix rows) const;

  /// Writes the row of one site, which starts as zeros and stays so where it is undefined.
  using Describe =
      std::function<void(std::size_t site, const PointColumns& near, std::span<float>)>;
  /// Describes each site, in parallel, from the tree's points within the radius.
  LocalFeatures describe(const PointTree& tree, float radius, std::size_t columns,
                         const Describe& describe_site) const;
};

}  // namespace descry
