#include <limits>

#include <fmt/core.h>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Crop {
  std::vector<Length> x, y, z;
  bool invert = false;

  static void declare(Declaration<Crop>& stage) {
    stage.filter("crop", "Keeps the points inside a box, in the cloud's own coordinates.");
    stage.parameter("x", &Crop::x, "Lowest and highest x, as in [-30 cm, 30 cm]; or no limit.");
    stage.parameter("y", &Crop::y, "Lowest and highest y; or no limit.");
    stage.parameter("z", &Crop::z, "Lowest and highest z; or no limit.");
    stage.parameter("invert", &Crop::invert, "Keep the points outside the box instead.");
  }

  void validate() const {
    for (const auto& [name, range] : {std::pair{"x", x}, {"y", y}, {"z", z}}) {
      if (range.empty()) continue;
      if (range.size() != 2 ||
          (range[0].in_pcr == range[1].in_pcr && range[0].amount > range[1].amount)) {
        throw Error(fmt::format("{} takes two lengths, the lower first, as in [0.5 m, 2 m]", name));
      }
    }
  }

  /// The limits relative to the cloud's origin, which map coordinates need doubles for.
  static std::pair<float, float> limits(const std::vector<Length>& range, double origin) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    if (range.empty()) return {-endless, endless};
    return {range[0].amount - origin, range[1].amount - origin};
  }

  Cloud operator()(const Cloud& cloud) const {
    require_points(cloud);
    const auto [ox, oy, oz] = cloud.origin;
    const auto along_x = limits(x, ox), along_y = limits(y, oy), along_z = limits(z, oz);
    const auto in = [](float value, auto range) {
      return range.first <= value && value <= range.second;
    };
    std::vector<std::uint32_t> kept;
    kept.reserve(cloud.points.size());
    for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
      const Vec3 p = cloud.points[i];
      if ((in(p.x, along_x) && in(p.y, along_y) && in(p.z, along_z)) != invert) kept.push_back(i);
    }
    if (kept.empty()) {
      const auto [low, high] = bounds(cloud.points);
      throw Error(
          fmt::format("no point is left; the cloud spans x [{:.3f}, {:.3f}], y [{:.3f}, {:.3f}], "
                      "z [{:.3f}, {:.3f}] in metres, so change the box",
                      ox + low.x, ox + high.x, oy + low.y, oy + high.y, oz + low.z, oz + high.z));
    }
    return cloud.subset(kept);
  }
};

DESCRY_STAGE(Crop)

}  // namespace
}  // namespace descry
