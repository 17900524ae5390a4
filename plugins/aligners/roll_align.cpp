#include <descry/plugin.hpp>

#include "alignment.hpp"

namespace descry {
namespace {

struct RollAlign {
  static void declare(Declaration<RollAlign>& stage) {
    stage.aligner("roll_align",
                  "Centres the cloud and turns it about the camera's axis, until its silhouette "
                  "lies along x with most points at positive x.");
  }

  Cloud operator()(const Cloud& cloud) const {
    require_points(cloud);
    const Moments m = moments(cloud.points);
    // The silhouette's first principal axis. The paper's equation 4 loses this angle's sign.
    const double angle = std::atan2(2 * m.xy, m.xx - m.yy) / 2;
    const Vec3 axis{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)), 0};
    const Vec3 x = toward_majority(cloud, m.centroid, axis, m.xx + m.yy);
    return in_frame(cloud, m.centroid, x, {0, 0, 1});
  }

  Drawing draw(const Cloud& cloud) const { return draw_aligned((*this)(cloud)); }
};

DESCRY_STAGE(RollAlign)

}  // namespace
}  // namespace descry
