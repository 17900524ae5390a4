#include <numeric>

#include <descry/local_parameters.hpp>
#include <descry/plugin.hpp>

#include "local/sites.hpp"
#include "local/sphere_kernel.hpp"

namespace descry {
namespace {

struct Shot : ShotParameters {
  static void declare(Declaration<Shot>& stage) {
    stage.descriptor("shot",
                     "Signature of Histograms of Orientations (Tombari et al. 2010) at each "
                     "keypoint, or else at every point: the normals' tilt in 32 sectors of a local "
                     "frame, at unit length. It needs five neighbours.");
    declare_parameters(stage);
  }

  LocalFeatures operator()(const Cloud& cloud, const Normals& normals,
                           const Keypoints* keypoints) const {
    const float reach = radius.metres();
    const Sites sites(cloud, keypoints, reach);
    return sites.describe(
        PointTree(cloud.points, normals.directions), reach, 32 * bins,
        [&](std::size_t site, const PointColumns& near, std::span<float> row) {
          const std::optional<LocalFrame> frame = local_frame(sites.positions[site], near, reach);
          if (!frame) return;
          vote_shot(*frame, near, reach, bins, row);
          const float scale =
              1 / std::sqrt(std::transform_reduce(row.begin(), row.end(), row.begin(), 0.F));
          for (float& value : row) value *= scale;
        });
  }
};

DESCRY_STAGE(Shot)

}  // namespace
}  // namespace descry
