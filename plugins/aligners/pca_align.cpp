#include <descry/plugin.hpp>

#include "alignment.hpp"

namespace descry {
namespace {

struct PcaAlign {
  static void declare(Declaration<PcaAlign>& stage) {
    stage.aligner("pca_align",
                  "Centres the cloud and turns its principal axes onto x, y and z, with z toward "
                  "the camera and most points at negative x.");
  }

  Cloud operator()(const Cloud& cloud) const {
    require_points(cloud);
    const auto [centre, axes, variances] = principal_axes(cloud.points);
    const Vec3 z = axes[2].z < 0 ? axes[2] : -axes[2];
    return in_frame(cloud, centre, -toward_majority(cloud, centre, axes[0], variances[0]), z);
  }

  Drawing draw(const Cloud& cloud) const { return draw_aligned((*this)(cloud)); }
};

DESCRY_STAGE(PcaAlign)

}  // namespace
}  // namespace descry
