#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/depth_camera.hpp>

namespace descry::test {

/// A cloud whose points are known to lie on objects 1, 2, ..., or on none (0).
struct LabelledScene {
  Cloud cloud;
  std::vector<int> labels;
};

struct SceneRecipe {
  int objects = 4;
  /// Whether they touch and stand on each other.
  bool crowded = false;
  /// Multiplies the camera's 640 x 480 pixels along each side.
  double zoom = 1;
};

/// Boxes, cans, mugs, bowls, bottles and balls on a table, over a floor and often before a wall,
/// as a Kinect sees them: blurred, warped, noisy, quantised and with holes.
LabelledScene table_scene(std::uint64_t seed, const SceneRecipe& recipe = {});

/// A scene of the Object Segmentation Database: a PCD file whose first field is the label.
LabelledScene read_labelled_scene(const std::filesystem::path& path);

/// A box with these half widths, from z = 0 up to `half.z` times two.
Mesh box_mesh(Vec3 half);

struct SceneScore {
  /// Objects with at least 300 points in view; those matched at IoU > 0.5; parts that match none.
  int objects = 0, found = 0, spurious = 0;

  void add(const LabelledScene& scene, const std::vector<Cloud>& parts);
};

}  // namespace descry::test
