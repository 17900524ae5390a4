#include "viewpoint.hpp"

#include <algorithm>

#include <descry/text.hpp>

namespace descry {
namespace {

/// A camera's view lies well away from the camera, whereas a whole shape surrounds its origin,
/// stands on it, or has it at a corner.
bool lies_before_origin(const std::vector<Vec3>& points) {
  const std::size_t step = 1 + points.size() / 256;
  double gap_squared = 0, variance = 0;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    double low = INFINITY, high = -low, sum = 0, squares = 0, count = 0;
    for (std::size_t i = 0; i < points.size(); i += step) {
      if (points[i] == Vec3{}) continue;  // A driver's mark for no return.
      const double value = points[i].*axis;
      low = std::min(low, value);
      high = std::max(high, value);
      sum += value;
      squares += value * value;
      ++count;
    }
    if (count == 0) return false;
    gap_squared += std::pow(std::max({low, -high, 0.}), 2);
    variance += squares / count - std::pow(sum / count, 2);
  }
  return gap_squared > variance / 16;
}

}  // namespace

ViewpointChoice::ViewpointChoice(const Setting& setting) {
  const std::string word = lower_case(setting.text);
  is_automatic_ = word == "auto";
  if (is_automatic_ || word == "none") return;
  position_.emplace();
  if (word == "origin") return;
  for (std::size_t k = 0; k < 3; ++k) {
    const auto number = setting.items.size() == 3 ? to_number(setting.items[k].text) : std::nullopt;
    if (!number || std::abs(*number) > 1e30) {
      throw Error("viewpoint must be auto, none, origin or [x, y, z] in metres");
    }
    (*position_)[k] = *number;
  }
}

void ViewpointChoice::apply(Mesh& geometry) const {
  Cloud& cloud = geometry.vertices;
  if (position_) {
    const auto along = [&](int k) { return static_cast<float>((*position_)[k] - cloud.origin[k]); };
    cloud.viewpoint = Vec3{along(0), along(1), along(2)};
  } else if (!is_automatic_) {
    cloud.viewpoint.reset();
  } else if (!cloud.viewpoint && geometry.triangles.empty() &&
             cloud.origin == std::array<double, 3>{} && lies_before_origin(cloud.points)) {
    cloud.viewpoint = Vec3{};
  }
}

}  // namespace descry
