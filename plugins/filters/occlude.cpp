#include <algorithm>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Occlude {
  double fraction = 0.25;
  std::optional<double> direction;

  static void declare(Declaration<Occlude>& stage) {
    stage.filter("occlude", "Hides one side of the object, as if behind a straight edge.");
    stage.parameter("fraction", &Occlude::fraction, "Share of the points to hide.")
        .at_least(0)
        .below(1);
    stage
        .parameter("direction", &Occlude::direction,
                   "The side to hide, from x toward y: 0 is the image's right, 90 its bottom. By "
                   "default random for each sample, and in any direction for a whole shape.")
        .between(-360, 360)
        .unit("degrees");
  }

  Cloud operator()(const Cloud& cloud, Random& random) const {
    if (cloud.points.empty()) return cloud;
    const double angle = radians(direction.value_or(random.uniform(0, 360)));
    const double z = cloud.viewpoint || direction ? 0 : random.uniform(-1, 1);
    const double flat = std::sqrt(1 - z * z);
    const Vec3 side{static_cast<float>(flat * std::cos(angle)),
                    static_cast<float>(flat * std::sin(angle)), static_cast<float>(z)};

    // The index settles ties, so that the share is exact.
    const auto rank = [&](std::uint32_t i) { return std::pair(dot(cloud.points[i], side), i); };
    std::vector<std::pair<float, std::uint32_t>> ranks(cloud.points.size());
    for (std::uint32_t i = 0; i < ranks.size(); ++i) ranks[i] = rank(i);
    const auto last_seen = ranks.end() - 1 - static_cast<std::ptrdiff_t>(fraction * ranks.size());
    std::ranges::nth_element(ranks, last_seen);

    std::vector<std::uint32_t> kept;
    for (std::uint32_t i = 0; i < ranks.size(); ++i) {
      if (rank(i) <= *last_seen) kept.push_back(i);
    }
    return cloud.subset(kept);
  }
};

DESCRY_STAGE(Occlude)

}  // namespace
}  // namespace descry
