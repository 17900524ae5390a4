#pragma once

#include "report/picture/sheet.hpp"

namespace descry::picture {

/// From above, left and in front.
inline constexpr Vec3 toward_light{-0.35F, -0.55F, -0.758F};

/// Dots and triangles in one area of a sheet, the nearer hiding the farther. Positions are in the
/// sheet's units, with z as the depth.
class Raster {
 public:
  Raster(Sheet& sheet, const Area& area);

  void dot(Vec3 centre, float radius, Colour colour);
  void triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour);
  /// Lights each pixel by the slope of the depths within `reach` of it.
  void light(float reach);
  /// Darkens what lies behind its surroundings, which shows shape without normals (eye-dome
  /// lighting). `reach` is how far around to look.
  void shade(float reach, float strength);

 private:
  /// Calls `depth_at` with each pixel centre of a box; infinity leaves the pixel as it is.
  void fill(Vec3 low, Vec3 high, Colour colour, const auto& depth_at);
  float depth_near(int x, int y) const;
  Colour& pixel(int x, int y) { return image_.pixels[(top_ + y) * image_.width + left_ + x]; }

  Image& image_;
  int left_, top_, width_, height_;
  std::vector<float> depths_;
};

}  // namespace descry::picture
