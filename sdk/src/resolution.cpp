#include <algorithm>
#include <limits>

#include <descry/cloud.hpp>
#include <descry/length.hpp>

namespace descry {

double resolution(const Cloud& cloud) {
  std::vector<float> nearest;
  for (const Vec3 p : cloud.points) {
    float best = std::numeric_limits<float>::infinity();
    for (const Vec3 q : cloud.points) {
      if (const float squared = dot(p - q, p - q); squared > 0) best = std::min(best, squared);
    }
    if (std::isfinite(best)) nearest.push_back(std::sqrt(best));
  }
  if (nearest.empty()) throw Error("pcr needs at least two distinct points");
  std::ranges::sort(nearest);
  nearest.erase(std::ranges::upper_bound(nearest, 10 * nearest[nearest.size() / 2]), nearest.end());
  double sum = 0;
  for (const float distance : nearest) sum += distance;
  return sum / static_cast<double>(nearest.size());
}

}  // namespace descry
