#include <algorithm>

#include <fmt/core.h>

#include <descry/length.hpp>
#include <descry/neighbours.hpp>

namespace descry {
namespace {

/// A radius is refused only when it is this many times below the spacing, or above the size.
constexpr float far_below = 5, far_above = 30;
/// Fewer points say too little about their unit.
constexpr std::size_t enough_to_judge = 50;

/// Whether any of a few points has another within `reach`. It nearly always ends at once.
bool any_probe_reaches(std::span<const Vec3> points, float reach) {
  constexpr std::size_t probes = 4;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    const std::size_t start = points.size() * probe / probes;
    const auto is_reached = [&](Vec3 other) {
      return other != points[start] && norm(other - points[start]) < reach;
    };
    if (std::ranges::any_of(points.subspan(start), is_reached)) return true;
  }
  return false;
}

}  // namespace

void check_radius(const Cloud& cloud, float radius, std::string_view parameter) {
  const std::vector<Vec3>& points = cloud.points;
  if (points.size() < enough_to_judge) return;
  const bool too_large = std::ranges::none_of(
      points, [&](Vec3 point) { return far_above * norm(point - points[0]) > radius; });
  if (!too_large && any_probe_reaches(points, far_below * radius)) return;

  const PointTree tree(points);
  const Box& box = tree.nodes()[0].box;
  if (box.is_point() || tree.nodes().size() < 3) return;
  const double size = norm(box.high - box.low), spacing = resolution(cloud);
  if (too_large ? radius <= far_above * size : far_below * radius >= spacing) return;

  const std::string facts = fmt::format(
      "{} is {:.3g} m, but the cloud is {:.3g} m across and its points are {:.3g} m apart",
      parameter, radius, size, spacing);
  if (too_large) {
    throw Error(fmt::format(
        "{}; a bare number is metres, so write the unit, as in `{}: 10 mm` or `{}: 8 pcr`, and "
        "check `unit` on `dataset`",
        facts, parameter, parameter));
  }
  // In the right unit, a radius spans a few spacings at least.
  const bool fits_centimetres = radius > 3 * spacing / 100;
  throw Error(
      fmt::format("{}; if the file is in {}, set `unit: {}` on `dataset`, else give a larger {}, "
                  "such as `8 pcr`",
                  facts, fits_centimetres ? "centimetres" : "millimetres",
                  fits_centimetres ? "cm" : "mm", parameter));
}

}  // namespace descry
