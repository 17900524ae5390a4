#pragma once

// Converts to and from PCL's types. Optional: a plugin that includes it links PCL itself.

#include <algorithm>
#include <limits>

#include <pcl/point_cloud.h>
#include <pcl/point_types.h>

#include <descry/cloud.hpp>
#include <descry/features.hpp>

namespace descry {

using PclCloud = pcl::PointCloud<pcl::PointXYZ>;
using PclNormals = pcl::PointCloud<pcl::Normal>;

inline pcl::PointXYZ to_pcl(Vec3 point) { return {point.x, point.y, point.z}; }

/// The viewpoint becomes the sensor's origin.
inline PclCloud::Ptr to_pcl(const Cloud& cloud) {
  auto result = pcl::make_shared<PclCloud>(cloud.points.size(), 1);
  std::ranges::transform(cloud.points, result->begin(), [](Vec3 point) { return to_pcl(point); });
  const Vec3 origin = cloud.viewpoint.value_or(Vec3{});
  result->sensor_origin_ = {origin.x, origin.y, origin.z, 0};
  return result;
}

/// An undefined normal becomes NaN, as PCL marks it.
inline PclNormals::Ptr to_pcl(const Normals& normals) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  auto result = pcl::make_shared<PclNormals>(normals.directions.size(), 1);
  for (std::size_t i = 0; i < result->size(); ++i) {
    const Vec3 n = normals.directions[i];
    (*result)[i] = normals.defined(i) ? pcl::Normal(n.x, n.y, n.z, normals.curvatures[i])
                                      : pcl::Normal(nan, nan, nan, nan);
    result->is_dense = result->is_dense && normals.defined(i);
  }
  return result;
}

/// For an estimator's `setIndices`.
inline pcl::IndicesPtr to_pcl(const Keypoints& keypoints) {
  return pcl::make_shared<pcl::Indices>(keypoints.indices.begin(), keypoints.indices.end());
}

/// The finite points of any PCL cloud, with the viewpoint and origin of the cloud it was made from.
template <class Point>
Cloud cloud_from_pcl(const pcl::PointCloud<Point>& points, const Cloud& made_from = {}) {
  Cloud cloud{.viewpoint = made_from.viewpoint, .origin = made_from.origin};
  for (const Point& each : points) {
    if (const Vec3 point{each.x, each.y, each.z}; is_finite(point)) cloud.points.push_back(point);
  }
  return cloud;
}

template <class Point>
Normals normals_from_pcl(const pcl::PointCloud<Point>& points) {
  Normals normals;
  for (const Point& each : points) {
    const Vec3 direction{each.normal_x, each.normal_y, each.normal_z};
    const bool defined = is_finite(direction) && std::isfinite(each.curvature);
    normals.directions.push_back(defined ? direction : Vec3{});
    normals.curvatures.push_back(defined ? each.curvature : 0);
  }
  return normals;
}

inline Keypoints keypoints_from_pcl(const pcl::Indices& indices) {
  Keypoints keypoints{{indices.begin(), indices.end()}};
  std::ranges::sort(keypoints.indices);
  return keypoints;
}

/// The values of a PCL descriptor, such as an `FPFHSignature33` or a `SHOT352`.
template <class Signature>
std::span<const float> values_of(const Signature& signature) {
  if constexpr (requires { signature.histogram; }) {
    return signature.histogram;
  } else {
    return signature.descriptor;
  }
}

/// One signature for each of the cloud's points in `indices`. A row that is not finite, or is all
/// zero, is left out and counted.
template <class Signature>
LocalFeatures features_from_pcl(const pcl::PointCloud<Signature>& signatures, const Cloud& cloud,
                                const pcl::Indices& indices) {
  LocalFeatures features;
  features.matrix.columns = values_of(Signature{}).size();
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    const std::span<const float> row = values_of(signatures[i]);
    if (std::ranges::all_of(row, [](float value) { return std::isfinite(value); }) &&
        std::ranges::any_of(row, [](float value) { return value != 0; })) {
      features.add(cloud.points[indices[i]], row);
    }
  }
  features.left_out = indices.size() - features.matrix.rows;
  return features;
}

}  // namespace descry
