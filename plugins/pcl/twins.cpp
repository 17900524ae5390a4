// PCL's own versions of built-in stages: their oracle in tests and their peer in benchmarks. They
// use the serial estimators, since samples already run side by side, and unsorted searches.

#include <fmt/core.h>
#include <pcl/features/fpfh.h>
#include <pcl/features/normal_3d.h>
#include <pcl/features/pfh.h>
#include <pcl/features/shot.h>
#include <pcl/features/spin_image.h>
#include <pcl/features/usc.h>
#include <pcl/keypoints/iss_3d.h>
#include <pcl/search/kdtree.h>

#include <descry/local_parameters.hpp>
#include <descry/neighbours.hpp>
#include <descry/pcl.hpp>
#include <descry/plugin.hpp>

#if PCL_HAS_NANOFLANN && __has_include(<nanoflann.hpp>)
#include <pcl/search/kdtree_nanoflann.h>
using QuickestTree = pcl::search::KdTreeNanoflann<pcl::PointXYZ>;
#else
using QuickestTree = pcl::search::KdTree<pcl::PointXYZ>;
#endif

namespace descry {
namespace {

auto unsorted_search() { return pcl::make_shared<QuickestTree>(false); }

void require_default(const char* parameter, auto value, auto usual) {
  if (value == usual) return;
  throw Error(
      fmt::format("PCL fixes {} at {}; the stage of the same name without \"pcl.\" takes "
                  "others",
                  parameter, usual));
}

/// Runs a descriptor at the keypoints, or else at every point. Points without a normal are left out
/// first: PCL would count their NaN in bin 0, or index an array with it.
template <class Signature>
LocalFeatures estimate(auto& estimator, Length radius, const Cloud& cloud, const Normals* normals,
                       const Keypoints* keypoints) {
  check_radius(cloud, radius.metres());
  Cloud usable;
  Normals usable_normals;
  const auto sites = pcl::make_shared<pcl::Indices>();
  std::vector<bool> is_site(cloud.points.size(), !keypoints);
  if (keypoints) {
    for (const std::uint32_t index : keypoints->indices) is_site.at(index) = true;
  }
  for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
    if (normals && !normals->defined(i)) continue;
    if (is_site[i]) sites->push_back(static_cast<pcl::index_t>(usable.points.size()));
    usable.points.push_back(cloud.points[i]);
    if (!normals) continue;
    usable_normals.directions.push_back(normals->directions[i]);
    usable_normals.curvatures.push_back(normals->curvatures[i]);
  }
  pcl::PointCloud<Signature> signatures;
  if (!sites->empty()) {
    estimator.setInputCloud(to_pcl(usable));
    if constexpr (requires { estimator.setInputNormals(nullptr); }) {
      estimator.setInputNormals(to_pcl(usable_normals));
    }
    estimator.setIndices(sites);
    estimator.setSearchMethod(unsorted_search());
    estimator.setRadiusSearch(radius.metres());
    estimator.compute(signatures);
  }
  LocalFeatures features = features_from_pcl(signatures, usable, *sites);
  features.left_out +=
      (keypoints ? keypoints->indices.size() : cloud.points.size()) - sites->size();
  return features;
}

struct PclNormalsStage : NormalsParameters {
  static void declare(Declaration<PclNormalsStage>& stage) {
    stage.filter("pcl.normals", "PCL's NormalEstimation, oriented as `normals` is.");
    declare_parameters(stage);
  }
  Normals operator()(const Cloud& cloud) const {
    check_radius(cloud, radius.metres());
    if (cloud.points.empty()) return {};
    pcl::NormalEstimation<pcl::PointXYZ, pcl::Normal> estimator;
    estimator.setInputCloud(to_pcl(cloud));
    estimator.setSearchMethod(unsorted_search());
    estimator.setRadiusSearch(radius.metres());
    PclNormals normals;
    estimator.compute(normals);
    return finished(normals_from_pcl(normals), cloud);
  }
};

struct PclIss : IssParameters {
  static void declare(Declaration<PclIss>& stage) {
    stage.keypoints("pcl.iss", "PCL's ISSKeypoint3D.");
    declare_parameters(stage);
  }
  Keypoints operator()(const Cloud& cloud) const {
    check_radius(cloud, radius.metres());
    if (cloud.points.empty()) return {};
    pcl::ISSKeypoint3D<pcl::PointXYZ, pcl::PointXYZ> detector(radius.metres());
    detector.setInputCloud(to_pcl(cloud));
    detector.setSearchMethod(unsorted_search());
    detector.setNonMaxRadius(non_max_radius.metres());
    detector.setThreshold21(ratio_21);
    detector.setThreshold32(ratio_32);
    detector.setMinNeighbors(min_neighbours);
    detector.setNumberOfThreads(1);
    PclCloud found;
    detector.compute(found);
    return keypoints_from_pcl(detector.getKeypointsIndices()->indices);
  }
};

struct PclFpfh : FpfhParameters {
  static void declare(Declaration<PclFpfh>& stage) {
    stage.descriptor("pcl.fpfh", "PCL's FPFHEstimation.");
    declare_parameters(stage);
  }
  void validate() const { require_default("bins", bins, FpfhParameters().bins); }
  LocalFeatures operator()(const Cloud& cloud, const Normals& normals, const Keypoints* at) const {
    pcl::FPFHEstimation<pcl::PointXYZ, pcl::Normal> estimator;
    return estimate<pcl::FPFHSignature33>(estimator, radius, cloud, &normals, at);
  }
};

struct PclPfh : PfhParameters {
  static void declare(Declaration<PclPfh>& stage) {
    stage.descriptor("pcl.pfh", "PCL's PFHEstimation.");
    declare_parameters(stage);
  }
  void validate() const {
    require_default("bins", bins, PfhParameters().bins);
    require_default("round_as_pcl", round_as_pcl, true);
  }
  LocalFeatures operator()(const Cloud& cloud, const Normals& normals, const Keypoints* at) const {
    pcl::PFHEstimation<pcl::PointXYZ, pcl::Normal> estimator;
    return estimate<pcl::PFHSignature125>(estimator, radius, cloud, &normals, at);
  }
};

struct PclSpinImage : SpinImageParameters {
  static void declare(Declaration<PclSpinImage>& stage) {
    stage.descriptor("pcl.spin_image", "PCL's SpinImageEstimation.");
    declare_parameters(stage);
  }
  void validate() const { require_default("bins", bins, SpinImageParameters().bins); }
  LocalFeatures operator()(const Cloud& cloud, const Normals& normals, const Keypoints* at) const {
    pcl::SpinImageEstimation<pcl::PointXYZ, pcl::Normal, pcl::Histogram<153>> estimator(bins);
    return estimate<pcl::Histogram<153>>(estimator, radius, cloud, &normals, at);
  }
};

struct PclShot : ShotParameters {
  static void declare(Declaration<PclShot>& stage) {
    stage.descriptor("pcl.shot", "PCL's SHOTEstimation.");
    declare_parameters(stage);
  }
  void validate() const { require_default("bins", bins, ShotParameters().bins); }
  LocalFeatures operator()(const Cloud& cloud, const Normals& normals, const Keypoints* at) const {
    pcl::SHOTEstimation<pcl::PointXYZ, pcl::Normal> estimator;
    return estimate<pcl::SHOT352>(estimator, radius, cloud, &normals, at);
  }
};

struct PclUsc : UscParameters {
  static void declare(Declaration<PclUsc>& stage) {
    stage.descriptor("pcl.usc", "PCL's UniqueShapeContext.");
    declare_parameters(stage);
  }
  void validate() const {
    UscParameters::validate();
    require_default("azimuth_bins", azimuth_bins, UscParameters().azimuth_bins);
    require_default("elevation_bins", elevation_bins, UscParameters().elevation_bins);
    require_default("radial_bins", radial_bins, UscParameters().radial_bins);
  }
  LocalFeatures operator()(const Cloud& cloud, const Keypoints* at) const {
    validate();
    pcl::UniqueShapeContext<pcl::PointXYZ> estimator;
    estimator.setLocalRadius(radius.metres());
    estimator.setMinimalRadius(inner_metres());
    estimator.setPointDensityRadius(density_metres());
    return estimate<pcl::UniqueShapeContext1960>(estimator, radius, cloud, nullptr, at);
  }
};

DESCRY_STAGE(PclNormalsStage)
DESCRY_STAGE(PclIss)
DESCRY_STAGE(PclFpfh)
DESCRY_STAGE(PclPfh)
DESCRY_STAGE(PclSpinImage)
DESCRY_STAGE(PclShot)
DESCRY_STAGE(PclUsc)

}  // namespace
}  // namespace descry
