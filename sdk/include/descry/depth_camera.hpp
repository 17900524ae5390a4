#pragma once

#include <cstdint>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/depth_image.hpp>
#include <descry/random.hpp>

namespace descry {

/// Where a camera stands in a mesh's frame, and its three unit axes there.
struct CameraPose {
  Vec3 position;
  Vec3 right{1, 0, 0}, down{0, 1, 0}, forward{0, 0, 1};

  /// Looks at `target` in a world with z up. The angles are degrees: at pan 0 the camera is on the
  /// side of +x, at pan 90 of +y, and at tilt 90 it looks straight down.
  static CameraPose orbiting(Vec3 target, double distance, double pan, double tilt);

  Vec3 to_camera(Vec3 point) const {
    const Vec3 offset = point - position;
    return {dot(offset, right), dot(offset, down), dot(offset, forward)};
  }
};

struct Rendering {
  /// In the camera frame, row by row. Empty if nothing is in sight.
  Cloud cloud;
  /// For each point, the index of the triangle that it lies on.
  std::vector<std::uint32_t> triangles;
};

/// A virtual depth camera, by default like a Kinect. It sees both sides of a triangle.
struct DepthCamera {
  int width = 640, height = 480;
  Intrinsics intrinsics{570.3, 570.3, 319.5, 239.5};
  /// The standard deviation of a depth of 1 m, in metres. It grows with the square of the depth.
  double noise = 0.0015;
  /// A surface whose normal is more degrees than this from the ray gives no return.
  double steepest = 82;

  Rendering render(const Mesh& mesh, const CameraPose& pose, Random& random) const;
};

}  // namespace descry
