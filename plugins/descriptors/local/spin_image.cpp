#include <numbers>

#include <descry/local_parameters.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"
#include "local/sites.hpp"
#include "local/spin_image_kernel.hpp"

namespace descry {
namespace {

struct SpinImage : SpinImageParameters {
  static void declare(Declaration<SpinImage>& stage) {
    stage.descriptor("spin_image",
                     "Spin image (Johnson and Hebert 1999) at each keypoint, or else at every "
                     "point: the neighbours by their distance from the normal and their height "
                     "along it, summing to 1.");
    declare_parameters(stage);
  }

  LocalFeatures operator()(const Cloud& cloud, const Normals& normals,
                           const Keypoints* keypoints) const {
    const float reach = radius.metres(), bin_size = reach / (bins * std::numbers::sqrt2_v<float>);
    const Sites sites(cloud, keypoints, reach);
    return sites.describe(PointTree(cloud.points), reach, (bins + 1) * (2 * bins + 1),
                          [&](std::size_t site, const PointColumns& near, std::span<float> image) {
                            const Vec3 axis = normals.directions.at(sites.indices[site]);
                            if (axis == Vec3{}) return;
                            spin(sites.positions[site], axis, near, bin_size, bins, image);
                            scale_to_sum(image, 1);
                          });
  }
};

DESCRY_STAGE(SpinImage)

}  // namespace
}  // namespace descry
