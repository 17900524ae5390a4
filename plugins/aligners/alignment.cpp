#include "alignment.hpp"

#include <algorithm>

namespace descry {

Vec3 toward_majority(const Cloud& cloud, Vec3 centre, Vec3 axis, double variance) {
  // Round-off would decide the side of a point on the dividing plane.
  const auto margin = static_cast<float>(1e-5 * std::sqrt(variance));
  std::int64_t lead = 0;
  double third_moment = 0;
  for (const Vec3 point : cloud.points) {
    const float x = dot(point - centre, axis);
    lead += static_cast<int>(x > margin) - static_cast<int>(x < -margin);
    third_moment += static_cast<double>(x) * x * x;
  }
  return (lead != 0 ? lead > 0 : third_moment < 0) ? axis : -axis;
}

Cloud in_frame(const Cloud& cloud, Vec3 centre, Vec3 x, Vec3 z) {
  Cloud result = moved(cloud, {x, cross(z, x), z}, centre);
  result.origin = {};
  return result;
}

Drawing draw_aligned(const Cloud& aligned) {
  Drawing drawing;
  drawing.points.push_back({aligned.points, {130, 130, 130}});
  const auto [low, high] = bounds(aligned.points);
  const float length = 1.15F * std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z});
  const auto add_axis = [&](const char* name, Vec3 direction, Colour colour) {
    drawing.lines.push_back({{Vec3{}, length * direction}, colour});
    drawing.texts.push_back({length * direction, name, colour});
  };
  add_axis("x", {1, 0, 0}, {214, 39, 40});
  add_axis("y", {0, 1, 0}, {44, 160, 44});
  add_axis("z", {0, 0, 1}, {31, 119, 180});
  return drawing;
}

}  // namespace descry
