#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

struct FaceCamera {
  static void declare(descry::Declaration<FaceCamera>& stage) {
    stage.aligner("face_camera", "Centres a view, and turns its line of sight onto z.");
  }

  descry::Cloud operator()(const descry::Cloud& cloud) const {
    if (!cloud.viewpoint) throw descry::Error("the cloud has no viewpoint; try pca_align");
    const descry::Vec3 centre = descry::centroid(cloud.points);
    const descry::Vec3 z = descry::unit(centre - *cloud.viewpoint);
    const descry::Vec3 x = descry::unit(descry::cross({0, 1, 0}, z));
    if (x == descry::Vec3{}) throw descry::Error("the cloud is not in front of the camera");
    return descry::moved(cloud, {x, cross(z, x), z}, centre);
  }
};

DESCRY_PLUGIN("face_camera", "1.0.0", FaceCamera)
