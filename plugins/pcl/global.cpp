#include <set>

#include <pcl/features/cvfh.h>
#include <pcl/features/gasd.h>
#include <pcl/features/our_cvfh.h>
#include <pcl/features/vfh.h>
#include <pcl/search/kdtree.h>

#include <descry/geometry.hpp>
#include <descry/pcl.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

/// The mean of the signatures that an estimator gives: some give one for each smooth region.
template <class Signature>
Vector mean_signature(const pcl::PointCloud<Signature>& signatures) {
  Vector mean{std::vector<float>(values_of(Signature{}).size())};
  for (const Signature& signature : signatures) {
    for (std::size_t i = 0; i < mean.values.size(); ++i) {
      mean.values[i] += values_of(signature)[i] / static_cast<float>(signatures.size());
    }
  }
  if (signatures.empty() || !mean.finite()) {
    throw Error("PCL cannot describe this cloud; it may be a point, a line or a plane");
  }
  return mean;
}

/// Runs an estimator of the VFH family on the points that have normals. They are given relative to
/// the viewpoint, because the clustered ones ignore any other.
template <class Estimator>
Vector viewpoint_histogram(Estimator& estimator, const Cloud& cloud, const Normals& normals) {
  const auto points = pcl::make_shared<PclCloud>();
  const auto directions = pcl::make_shared<PclNormals>();
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (!normals.defined(i)) continue;
    const Vec3 n = normals.directions[i];
    points->push_back(to_pcl(cloud.points[i] - cloud.viewpoint.value_or(Vec3{})));
    directions->push_back({n.x, n.y, n.z, normals.curvatures[i]});
  }
  if (points->size() < 2) throw Error("fewer than 2 points have normals; raise their radius");
  estimator.setInputCloud(points);
  estimator.setInputNormals(directions);
  pcl::PointCloud<pcl::VFHSignature308> signatures;
  estimator.compute(signatures);
  return mean_signature(signatures);
}

struct PclVfh {
  static void declare(Declaration<PclVfh>& stage) {
    stage.descriptor("pcl.vfh", "PCL's Viewpoint Feature Histogram, as it is. 308 values.");
  }
  Vector operator()(const Cloud& cloud, const Normals& normals) const {
    pcl::VFHEstimation<pcl::PointXYZ, pcl::Normal> estimator;
    return viewpoint_histogram(estimator, cloud, normals);
  }
};

template <class Self, class Estimator>
struct SmoothRegions {
  Length gap = pcr(3), radius = pcr(8);
  double angle = 7.5, curvature = 0.03;

  static void declare_parameters(Declaration<Self>& stage) {
    stage.parameter("gap", &Self::gap, "Longest step within a smooth region.").above(0);
    stage.parameter("radius", &Self::radius, "Radius of the normals that regions grow on.")
        .above(0);
    stage.parameter("angle", &Self::angle, "Largest turn of the normal in one step.")
        .between(0, 180)
        .unit("degrees");
    stage.parameter("curvature", &Self::curvature, "Points more curved are in no region.")
        .between(0, 1);
  }
  Vector operator()(const Cloud& cloud, const Normals& normals) const {
    Estimator estimator;
    estimator.setClusterTolerance(gap.metres());
    estimator.setRadiusNormals(radius.metres());
    estimator.setEPSAngleThreshold(static_cast<float>(radians(angle)));
    estimator.setCurvatureThreshold(static_cast<float>(curvature));
    estimator.setNormalizeBins(true);
    // A region of copies of one point has no frame, and OUR-CVFH would index an array with NaN.
    Normals of_distinct = normals;
    std::set<std::array<float, 3>> seen;
    for (std::size_t i = 0; const auto [x, y, z] : cloud.points) {
      if (!seen.insert({x, y, z}).second) of_distinct.directions[i] = {};
      ++i;
    }
    return viewpoint_histogram(estimator, cloud, of_distinct);
  }
};

struct PclCvfh : SmoothRegions<PclCvfh, pcl::CVFHEstimation<pcl::PointXYZ, pcl::Normal>> {
  static void declare(Declaration<PclCvfh>& stage) {
    stage.descriptor("pcl.cvfh", "PCL's Clustered VFH: the mean over the smooth regions.");
    declare_parameters(stage);
  }
};

struct PclOurCvfh : SmoothRegions<PclOurCvfh, pcl::OURCVFHEstimation<pcl::PointXYZ, pcl::Normal>> {
  static void declare(Declaration<PclOurCvfh>& stage) {
    stage.descriptor("pcl.our_cvfh", "PCL's OUR-CVFH: the mean over the regions' frames.");
    declare_parameters(stage);
  }
};

struct PclGasd {
  static void declare(Declaration<PclGasd>& stage) {
    stage.descriptor("pcl.gasd", "PCL's Globally Aligned Spatial Distribution. 512 values.");
  }
  Vector operator()(const Cloud& cloud) const {
    // PCL divides by the cloud's size, and uses the result as an index.
    const double variance = principal_axes(cloud.points).variances[0];
    if (std::isnan(variance) || variance <= 1e-20 || variance >= 1e20) {
      throw Error("the cloud is a single point or has a far stray; GASD needs its size");
    }
    pcl::GASDEstimation<pcl::PointXYZ> estimator;
    estimator.setInputCloud(to_pcl(cloud));
    pcl::PointCloud<pcl::GASDSignature512> signatures;
    estimator.compute(signatures);
    return mean_signature(signatures);
  }
};

DESCRY_STAGE(PclVfh)
DESCRY_STAGE(PclCvfh)
DESCRY_STAGE(PclOurCvfh)
DESCRY_STAGE(PclGasd)

}  // namespace
}  // namespace descry
