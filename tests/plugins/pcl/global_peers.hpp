#pragma once

// PCL's versions of the stages that we wrote ourselves: oracles in tests, and peers in benchmarks.

#include <pcl/features/esf.h>
#include <pcl/features/grsd.h>
#include <pcl/features/rsd.h>
#include <pcl/filters/statistical_outlier_removal.h>
#include <pcl/filters/voxel_grid.h>
#include <pcl/search/kdtree.h>

#include <descry/pcl.hpp>

namespace descry::test {

inline PclCloud::Ptr pcl_voxel_grid(const PclCloud::Ptr& cloud, float size) {
  pcl::VoxelGrid<pcl::PointXYZ> grid;
  grid.setInputCloud(cloud);
  grid.setLeafSize(size, size, size);
  auto result = pcl::make_shared<PclCloud>();
  grid.filter(*result);
  return result;
}

inline PclCloud pcl_statistical_outliers(const PclCloud::Ptr& cloud) {
  pcl::StatisticalOutlierRemoval<pcl::PointXYZ> filter;
  filter.setInputCloud(cloud);
  filter.setMeanK(20);
  filter.setStddevMulThresh(2);
  PclCloud result;
  filter.filter(result);
  return result;
}

inline std::vector<float> pcl_esf(const PclCloud::Ptr& cloud) {
  pcl::ESFEstimation<pcl::PointXYZ> estimator;
  estimator.setInputCloud(cloud);
  pcl::PointCloud<pcl::ESFSignature640> result;
  estimator.compute(result);
  return {std::begin(result[0].histogram), std::end(result[0].histogram)};
}

/// `GRSDEstimation`'s parts, put together with a sorted tree so that point order does not matter.
inline std::vector<float> pcl_grsd(const PclCloud::Ptr& cloud, const PclNormals::Ptr& normals,
                                   float voxel, float radius) {
  pcl::VoxelGrid<pcl::PointXYZ> grid;
  grid.setInputCloud(cloud);
  grid.setLeafSize(voxel, voxel, voxel);
  grid.setSaveLeafLayout(true);
  const auto centres = pcl::make_shared<PclCloud>();
  grid.filter(*centres);

  pcl::RSDEstimation<pcl::PointXYZ, pcl::Normal, pcl::PrincipalRadiiRSD> estimator;
  estimator.setInputCloud(centres);
  estimator.setSearchSurface(cloud);
  estimator.setInputNormals(normals);
  estimator.setSearchMethod(pcl::make_shared<pcl::search::KdTree<pcl::PointXYZ>>(true));
  estimator.setRadiusSearch(radius);
  pcl::PointCloud<pcl::PrincipalRadiiRSD> radii;
  estimator.compute(radii);

  using Grsd = pcl::GRSDEstimation<pcl::PointXYZ, pcl::Normal, pcl::GRSDSignature21>;
  const auto kind = [&](int i) {
    return i < 0 ? 5 : Grsd::getSimpleType(radii[i].r_min, radii[i].r_max);
  };
  const Eigen::MatrixXi steps = pcl::getAllNeighborCellIndices();
  Eigen::Matrix<float, 6, 6> counts = Eigen::Matrix<float, 6, 6>::Zero();
  for (int i = 0; i < std::ssize(radii); ++i) {
    for (const int j : grid.getNeighborCentroidIndices((*centres)[i], steps))
      ++counts(kind(i), kind(j));
  }
  std::vector<float> values;
  for (int a = 0; a < 6; ++a) {
    for (int b = a; b < 6; ++b) values.push_back(counts(a, b) + counts(b, a));
  }
  return values;
}

}  // namespace descry::test
