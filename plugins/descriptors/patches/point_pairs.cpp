#include <fmt/core.h>

#include "patches.hpp"
#include "soft_histogram.hpp"

namespace descry {
namespace {

struct PointPairs {
  int distance = 5, length = 1, slope = 1, heights = 1, angles = 1, bend = 6, skew = 1, twist = 1;
  int pairs = 6000;

  static void declare(Declaration<PointPairs>& stage) {
    stage.descriptor(
        "point_pairs",
        "A joint histogram of how pairs of points and their normals lie to each other. "
        "Each measure has a number of bins, and 1 leaves it out. It ignores any turn "
        "about the up axis, and with only distance, length, bend, skew and twist, any "
        "turn at all.");
    const auto bins = [&](const char* name, int PointPairs::*member, const char* help) {
      stage.parameter(name, member, help).between(1, 256);
    };
    bins("distance", &PointPairs::distance, "Their distance, relative to the cloud's size.");
    bins("length", &PointPairs::length,
         "The logarithm of their true distance. Its bins repeat, so it fits objects of any size.");
    bins("slope", &PointPairs::slope, "The angle of their line above the horizontal.");
    bins("heights", &PointPairs::heights, "Each point's height in the cloud: two measures.");
    bins("angles", &PointPairs::angles,
         "Each normal's angle to their line, the lower point's first: two measures.");
    bins("bend", &PointPairs::bend, "The sum of those angles: convex or concave.");
    bins("skew", &PointPairs::skew, "The difference of those angles, which is 0 on a sphere.");
    bins("twist", &PointPairs::twist, "How far the normals are turned apart about the line.");
    stage.parameter("pairs", &PointPairs::pairs, "Number of pairs.").between(1, 1e6);
  }

  std::array<int, 10> axes() const {
    return {distance, length, slope, heights, heights, angles, angles, bend, skew, twist};
  }
  double size() const {
    double product = 1;
    for (const int bins : axes()) product *= bins;
    return product;
  }

  void validate() const {
    constexpr int most_bins = 100'000;
    const auto used = std::ranges::count_if(axes(), [](int bins) { return bins > 1; });
    if (used > SoftPlace::most_axes || size() > most_bins) {
      throw Error(fmt::format(
          "that makes {} measures and {} bins, but the most are {} and {}; set some to 1", used,
          size(), SoftPlace::most_axes, most_bins));
    }
  }

  Vector operator()(const Patches& shape) const {
    const std::vector<Vec3>& points = shape.points;
    const std::vector<Patch>& patches = shape.scales.front();
    std::vector<float> counts(static_cast<std::size_t>(size()));
    for (std::uint32_t k = 1; std::cmp_less_equal(k, pairs); ++k) {
      // Steps of the plastic number's powers cover all pairs more evenly than random draws.
      std::size_t lower = std::uint64_t{k * 0xc13fa9a9U} * points.size() >> 32;
      std::size_t upper = std::uint64_t{k * 0x91e10da5U} * points.size() >> 32;
      if (points[upper].z < points[lower].z) std::swap(lower, upper);
      const Vec3 step = points[upper] - points[lower];
      const float apart = norm(step);
      const Vec3 line = (1 / (apart + 1e-6F)) * step;
      const Vec3 first = patches[lower].normal, second = patches[upper].normal;
      const float a = shape.along(first, line), b = shape.along(second, -line);

      SoftPlace place;
      place.along(apart / 3, distance);
      if (length > 1) place.around(std::log((apart + 0.03F) * shape.unit) / 4, length);
      if (slope > 1) {
        place.along(std::asin(std::min(line.z, 1.F)) * (2 / std::numbers::pi_v<float>), slope);
      }
      if (heights > 1) {
        place.along(shape.in_box(points[lower]).z, heights);
        place.along(shape.in_box(points[upper]).z, heights);
      }
      place.along(a / 2 + 0.5F, angles).along(b / 2 + 0.5F, angles);
      place.along((a + b) / 3 + 0.5F, bend);
      // Roots spread out the small values, by which nearly round things differ.
      if (skew > 1) place.along(std::sqrt(std::abs(a - b)), skew);
      if (twist > 1) place.along(std::sqrt(std::abs(dot(cross(first, second), line))), twist);
      place.vote(counts);
    }
    return roots_of_shares(std::move(counts), pairs);
  }
};

DESCRY_STAGE(PointPairs)

}  // namespace
}  // namespace descry
