#include "patches.hpp"

namespace descry {
namespace {

struct PatchFeatures {
  bool pose = true;

  static void declare(Declaration<PatchFeatures>& stage) {
    stage.descriptor("patch_features",
                     "A short local descriptor at every point of the patches, for a codebook: the "
                     "shape of its surroundings at each scale, and its place in the object.");
    stage.parameter("pose", &PatchFeatures::pose,
                    "Include heights and slopes. Without them it ignores any turn of a shape and "
                    "any roll of a view; with them, a shape's turn about the up axis.");
  }

  LocalFeatures operator()(const Patches& shape) const {
    LocalFeatures features;
    std::vector<float> row;
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
      // Each value is divided by its usual spread, so that all count about the same.
      row.clear();
      const auto add = [&](float value, float spread) { row.push_back(value / spread); };
      const auto signed_in_view = [&](float value) {
        return shape.is_view ? value : std::abs(value);
      };
      for (const std::vector<Patch>& scale : shape.scales) {
        const Patch& patch = scale[i];
        add(signed_in_view(dot(patch.normal, patch.offset)), 0.07F);
        add(norm(patch.offset), 0.09F);
        add(patch.thickness, 0.04F);
        add(patch.roundness(), 0.15F);
        add(std::log(patch.area_per_point / shape.scales[1][i].area_per_point), 0.3F);
        if (pose) add(signed_in_view(patch.normal.z), 0.45F), add(patch.offset.z, 0.1F);
        if (shape.is_view) add(pose ? std::abs(patch.normal.x) : patch.normal.y, 0.23F);
      }
      const Vec3 p = shape.points[i];
      if (shape.is_view) add(p.y, 0.5F);
      if (pose) add(p.z, 0.55F);
      add(norm(!pose ? p : shape.is_view ? Vec3{p.x} : Vec3{p.x, p.y}), 0.35F);
      features.add(p, row);
    }
    return features;
  }
};

DESCRY_STAGE(PatchFeatures)

}  // namespace
}  // namespace descry
