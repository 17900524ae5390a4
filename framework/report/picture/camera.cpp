#include "report/picture/camera.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <descry/geometry.hpp>
#include <descry/text.hpp>

namespace descry::picture {
namespace {

constexpr View oblique{35, 25};
/// In metres; beyond it the arithmetic could overflow.
constexpr float farthest = 1e12F;

std::vector<float> coordinates_of(std::span<const Vec3> points, float Vec3::*axis) {
  std::vector<float> values;
  values.reserve(points.size());
  for (const Vec3& point : points) values.push_back(point.*axis);
  return values;
}

/// The range of the values, less those far outside the bulk.
std::pair<float, float> bulk_range(const std::vector<float>& values) {
  const float low = quantile(values, 0.02), high = quantile(values, 0.98), reach = (high - low) / 2;
  std::pair range{low, high};
  for (const float value : values) {
    if (value < low - reach || value > high + reach) continue;
    range = {std::min(range.first, value), std::max(range.second, value)};
  }
  return range;
}

}  // namespace

float quantile(std::vector<float> values, double share) {
  if (values.empty()) return 0;
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

std::optional<View> View::parse(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const std::map<std::string, View> named{{"camera", {.is_sensor = true}},
                                          {"front", {0, 0}},
                                          {"side", {90, 0}},
                                          {"top", {0, 90}},
                                          {"oblique", oblique}};
  if (const auto found = named.find(lower_case(text)); found != named.end()) return found->second;
  const std::size_t comma = text.find(',');
  const std::optional<double> pan = to_number(trimmed(text.substr(0, comma)));
  const std::optional<double> tilt = to_number(trimmed(text.substr(comma + 1)));
  if (comma != std::string::npos && pan && tilt)
    return View{std::fmod(*pan, 360), std::fmod(*tilt, 360)};
  throw UsageError(fmt::format(
      "--view cannot be \"{}\"; give camera, front, side, top, oblique, or degrees as in 30,20",
      text));
}

Stance Stance::of(std::span<const Vec3> points, std::optional<Vec3> viewpoint) {
  const Stance standing{{0, 0, 1}, {0, 1, 0}};
  if (!viewpoint) return standing;
  Vec3 sum;
  for (const Vec3 point : points) sum = sum + unit(point - *viewpoint);
  Vec3 forward = unit(sum);
  // The sensor's own axis keeps a scene's straight lines as its camera saw them.
  for (const Vec3 axis : {Vec3{0, 0, 1}, Vec3{0, 1, 0}, Vec3{1, 0, 0}}) {
    if (dot(forward, axis) > 0.8) forward = axis;
  }
  const auto is_aside = [&](Vec3 point) { return dot(unit(point - *viewpoint), forward) < 0.5; };
  if (20 * std::ranges::count_if(points, is_aside) >= std::ssize(points)) return standing;
  const Vec3 up = std::abs(forward.z) > 0.5 ? Vec3{0, -1, 0} : standing.up;
  return {unit(up - dot(up, forward) * forward), forward, viewpoint};
}

Camera::Camera(const Stance& stance, const View& view) {
  if (view.is_sensor) eye_ = stance.sensor;
  const View angles = view.is_sensor && !eye_ ? oblique : view;
  const Rotation pan = Rotation::about(stance.up, angles.pan);
  right_ = pan(cross(stance.forward, stance.up));
  forward_ = Rotation::about(right_, -angles.tilt)(pan(stance.forward));
  down_ = cross(forward_, right_);
}

void Camera::frame(std::span<const Vec3> cloud, std::span<const Vec3> all, const Area& area) {
  if (eye_) distance_ = std::clamp(norm(centroid(cloud) - *eye_), 1e-6F, farthest);
  const auto seen = [&](std::span<const Vec3> points) {
    std::vector<Vec3> projected;
    std::ranges::transform(points, std::back_inserter(projected), *this);
    return projected;
  };
  std::vector<Vec3> kept = seen(all);
  if (const std::vector<Vec3> bulk = seen(cloud); !bulk.empty()) {
    const auto [left, right] = bulk_range(coordinates_of(bulk, &Vec3::x));
    const auto [top, bottom] = bulk_range(coordinates_of(bulk, &Vec3::y));
    kept.insert(kept.end(), {{left, top, bulk[0].z}, {right, bottom, bulk[0].z}});
  }
  const auto [low, high] = bounds(kept);
  // A line seen end on is a dot, and not its magnified round-off.
  const std::vector<float> depths = coordinates_of(seen(cloud), &Vec3::z);
  const float least = 1e-5F * (quantile(depths, 0.75) - quantile(depths, 0.25));
  const float extent =
      std::max({(high.x - low.x) / area.width, (high.y - low.y) / area.height, least});
  zoom_ = extent > 1e-20 ? 1 / extent : 1;
  shift_ =
      Vec3{area.left + area.width / 2, area.top + area.height / 2, 0} - 0.5F * zoom_ * (low + high);
}

Vec3 Camera::operator()(Vec3 point) const {
  if (eye_) point = point - *eye_;
  for (float* part : {&point.x, &point.y, &point.z}) *part = std::clamp(*part, -farthest, farthest);
  Vec3 seen{dot(point, right_), dot(point, down_), dot(point, forward_)};
  if (eye_) {
    const float shrink = distance_ / std::max(seen.z, 1e-3F * distance_);
    seen = {shrink * seen.x, shrink * seen.y, seen.z};
  }
  return zoom_ * seen + shift_;
}

}  // namespace descry::picture
