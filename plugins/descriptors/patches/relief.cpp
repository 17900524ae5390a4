#include "patches.hpp"
#include "soft_histogram.hpp"

namespace descry {
namespace {

struct Relief {
  int scale = 1;

  static void declare(Declaration<Relief>& stage) {
    stage.descriptor(
        "relief",
        "A joint histogram of how convex, how thick and how narrow the patches are: "
        "it tells smooth from crumpled, and surfaces from rims and rods. Ignores pose.");
    stage.parameter("scale", &Relief::scale, "Of the patches, from the finest.")
        .between(1, Patches::scale_count);
  }

  Vector operator()(const Patches& shape) const {
    constexpr int bulges = 7, thicknesses = 6, widths = 4;
    std::vector<float> counts(bulges * thicknesses * widths);
    for (const Patch& patch : shape.scales[scale - 1]) {
      SoftPlace()
          .along(shape.along(patch.normal, (shape.is_view ? 8 : 4) * patch.offset) / 2 + 0.5F,
                 bulges)
          .along(1.5F * patch.thickness / (patch.width + 1e-4F), thicknesses)
          .along(patch.roundness() * patch.roundness(), widths)
          .vote(counts);
    }
    return roots_of_shares(std::move(counts), shape.points.size());
  }
};

DESCRY_STAGE(Relief)

}  // namespace
}  // namespace descry
