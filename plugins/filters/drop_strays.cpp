#include <algorithm>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

#include "clusters.hpp"

namespace descry {
namespace {

/// A ball that holds half of the points, about their geometric median. Unlike a median taken for
/// each coordinate, it turns with the cloud.
struct Core {
  Vec3 centre;
  float radius = 0;

  explicit Core(const std::vector<Vec3>& points) {
    // Steps of the golden ratio visit the cloud evenly, and fall in with no period of a scan.
    std::vector<Vec3> few(std::min<std::size_t>(points.size(), 512));
    for (std::size_t i = 0; i < few.size(); ++i) {
      const std::uint64_t fraction = (i * 0x9e3779b9) & 0xffffffff;
      few[i] = points[few.size() == points.size() ? i : fraction * points.size() >> 32];
    }
    centre = centroid(few);
    for (int round = 0; round < 50; ++round) {  // Weiszfeld's iteration.
      Vec3 pull;
      float weight = 0;
      for (const Vec3 point : few) {
        const float nearness = 1 / std::max(norm(point - centre), 1e-20F);
        pull = pull + nearness * (point - centre);
        weight += nearness;
      }
      if (weight == 0 || norm(pull) < 1e-3F * static_cast<float>(few.size())) break;
      centre = centre + (1 / weight) * pull;
    }
    const auto distance = [&](Vec3 point) { return dot(point - centre, point - centre); };
    const auto middle = few.begin() + std::ssize(few) / 2;
    std::ranges::nth_element(few, middle, {}, distance);
    radius = norm(*middle - centre);
  }

  bool within(double radii, Vec3 point) const {
    return dot(point - centre, point - centre) <= radii * radii * radius * radius;
  }
};

struct DropStrays {
  double reach = 2, gap = 0.5;

  static void declare(Declaration<DropStrays>& stage) {
    stage.filter("drop_strays",
                 "Drops small, detached clumps far from the object, such as background that leaked "
                 "through a mask. What is connected to the object stays, however far it reaches.");
    stage
        .parameter(
            "reach", &DropStrays::reach,
            "A detached clump stays if it comes this near the centre, in units of the median "
            "distance from the centre. Each tenth of the points that it holds adds as much again.")
        .between(1, 1000);
    stage
        .parameter("gap", &DropStrays::gap,
                   "Points nearer to each other than this are connected. In the same units; "
                   "widened for clouds of under 1,000 points.")
        .between(0.01, 100);
  }

  Cloud operator()(const Cloud& cloud) const {
    const std::vector<Vec3>& points = cloud.points;
    if (points.empty()) return cloud;
    const Core core(points);
    const auto near = [&](Vec3 point) { return core.within(reach, point); };
    if (!std::isnormal(core.radius) || std::ranges::all_of(points, near)) return cloud;

    const auto count = static_cast<double>(points.size());
    const double link = gap * core.radius * std::max(1.0, std::sqrt(1000 / count));
    const std::vector<std::uint32_t> parts = euclidean_clusters(points, static_cast<float>(link));
    std::vector<std::uint32_t> sizes(points.size());
    for (const std::uint32_t part : parts) ++sizes[part];
    std::vector<char> stays(points.size());
    stays[std::ranges::max_element(sizes) - sizes.begin()] = true;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (stays[parts[i]]) continue;
      stays[parts[i]] = core.within(reach * (1 + 10 * (sizes[parts[i]] / count)), points[i]);
    }

    std::vector<std::uint32_t> kept;
    kept.reserve(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      if (stays[parts[i]]) kept.push_back(i);
    }
    return cloud.subset(kept);
  }
};

DESCRY_STAGE(DropStrays)

}  // namespace
}  // namespace descry
