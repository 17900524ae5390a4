// Local methods that only PCL provides.

#include <pcl/keypoints/harris_3d.h>
#include <pcl/search/kdtree.h>
#include <pcl/surface/mls.h>

#include <descry/neighbours.hpp>
#include <descry/pcl.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct PclHarris {
  Length radius = pcr(6);
  double threshold = 1e-6;

  static void declare(Declaration<PclHarris>& stage) {
    stage.keypoints("pcl.harris", "PCL's HarrisKeypoint3D: corners, where the normals vary most.");
    stage.parameter("radius", &PclHarris::radius, "Of the neighbourhood, and between keypoints.")
        .above(0);
    stage.parameter("threshold", &PclHarris::threshold, "The weakest response that is kept.")
        .at_least(0);
  }
  Keypoints operator()(const Cloud& cloud, const Normals& normals) const {
    check_radius(cloud, radius.metres());
    if (cloud.points.empty()) return {};
    using Detector = pcl::HarrisKeypoint3D<pcl::PointXYZ, pcl::PointXYZI>;
    Detector detector(Detector::HARRIS, radius.metres(), static_cast<float>(threshold));
    detector.setInputCloud(to_pcl(cloud));
    detector.setNormals(to_pcl(normals));
    detector.setRefine(false);  // It would move keypoints off the cloud's points.
    detector.setNumberOfThreads(1);
    pcl::PointCloud<pcl::PointXYZI> found;
    detector.compute(found);
    return keypoints_from_pcl(detector.getKeypointsIndices()->indices);
  }
};

struct PclMls {
  Length radius = pcr(6);
  int degree = 2;

  static void declare(Declaration<PclMls>& stage) {
    stage.filter("pcl.mls",
                 "PCL's MovingLeastSquares: moves each point onto a polynomial fitted around it. A "
                 "point with too few neighbours stays where it is.");
    stage.parameter("radius", &PclMls::radius, "Of the neighbourhood.").above(0);
    stage.parameter("degree", &PclMls::degree, "Of the polynomial; 1 is a plane.").between(1, 5);
  }
  Cloud operator()(const Cloud& cloud) const {
    check_radius(cloud, radius.metres());
    if (cloud.points.empty()) return cloud;
    pcl::MovingLeastSquares<pcl::PointXYZ, pcl::PointXYZ> smoother;
    smoother.setInputCloud(to_pcl(cloud));
    smoother.setSearchRadius(radius.metres());
    smoother.setPolynomialOrder(degree);
    smoother.setCacheMLSResults(false);
    PclCloud moved;
    smoother.process(moved);
    Cloud smooth = cloud;
    for (std::size_t i = 0; i < moved.size(); ++i) {
      const Vec3 point{moved[i].x, moved[i].y, moved[i].z};
      if (is_finite(point)) smooth.points[smoother.getCorrespondingIndices()->indices[i]] = point;
    }
    return smooth;
  }
};

DESCRY_STAGE(PclHarris)
DESCRY_STAGE(PclMls)

}  // namespace
}  // namespace descry
