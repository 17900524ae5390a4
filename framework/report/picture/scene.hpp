#pragma once

#include <descry/drawing.hpp>

#include "report/picture/camera.hpp"

namespace descry::picture {

/// Things in space to be drawn.
struct Scene {
  /// A frame around some of the points, with a name on it.
  struct Tag {
    std::vector<Vec3> points;
    std::string text;
    Colour colour;
  };

  /// Without colours it is shaded by depth; with triangles it is drawn as a surface.
  Cloud cloud;
  std::vector<Mesh::Triangle> triangles;
  Drawing drawing;
  std::vector<Tag> tags;
  /// A stage's own drawing has x right and y down, in units that are its own affair.
  bool has_own_axes = false;
};

/// Nothing for a value that is neither a cloud nor a mesh.
std::optional<Scene> scene_of(const Value& value);

void draw(Sheet& sheet, const Area& area, const Scene& scene, const std::optional<View>& view);
/// A square picture of just the points, shaded by depth.
Image thumbnail(Scene scene, int pixels);

}  // namespace descry::picture
