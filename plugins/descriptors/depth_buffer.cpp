#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"

namespace descry {
namespace {

struct DepthBuffer {
  int size = 12;

  static void declare(Declaration<DepthBuffer>& stage) {
    stage.descriptor("depth_buffer",
                     "A coarse depth image of the centred, scaled cloud: 0 where it is empty, and "
                     "higher the nearer its surface. Seen along z from the viewpoint's side, or "
                     "from above.");
    stage.parameter("size", &DepthBuffer::size, "Pixels along each side.").between(1, 256);
  }

  Vector operator()(const Cloud& cloud) const {
    require_points(cloud);
    const Vec3 centre = centroid(cloud.points);
    const auto [low, high] = bounds(cloud.points);
    const Vec3 below = centre - low, above = high - centre;
    const float reach = std::max({below.x, below.y, below.z, above.x, above.y, above.z, 1e-30F});
    const float toward_eye = cloud.viewpoint && cloud.viewpoint->z < centre.z ? -1 : 1;
    std::vector<float> image(size * size);
    for (const Vec3 point : cloud.points) {
      const Vec3 p = (0.5F / reach) * (point - centre);
      float& pixel = image[bin_of(p.y + 0.5F, size) * size + bin_of(p.x + 0.5F, size)];
      pixel = std::max(pixel, 0.5F + toward_eye * p.z);
    }
    return {image};
  }
};

DESCRY_STAGE(DepthBuffer)

}  // namespace
}  // namespace descry
