#include <algorithm>
#include <complex>

#include "patches.hpp"

namespace descry {
namespace {

struct HeadingAlign {
  static void declare(Declaration<HeadingAlign>& stage) {
    stage.aligner("heading_align",
                  "Turns an upright shape's patches about the up axis until its walls face along x "
                  "and y and its top leans toward x, then mirrors it if it leans toward -y.");
  }

  Patches operator()(const Patches& shape) const {
    // The fourth power of a bearing is the same for all four walls of a box.
    std::complex<float> walls;
    for (const Patch& patch : shape.scales.front()) {
      const std::complex<float> bearing(patch.normal.x, patch.normal.y), twice = bearing * bearing;
      walls += (patch.width - patch.thickness) * twice * twice;
    }
    const float angle = std::arg(walls) / 4;
    Vec3 x{std::cos(angle), std::sin(angle), 0}, y{-x.y, x.x, 0}, lean;
    for (const Vec3 point : shape.points) lean = lean + point.z * point;
    if (std::abs(dot(lean, y)) > std::abs(dot(lean, x))) std::swap(x, y);
    const Rotation turn{dot(lean, x) < 0 ? -x : x, dot(lean, y) < 0 ? -y : y};

    Patches result = shape;
    std::ranges::transform(result.points, result.points.begin(), turn);
    for (std::vector<Patch>& scale : result.scales) {
      for (Patch& patch : scale) {
        for (Vec3* each : {&patch.normal, &patch.tangent, &patch.offset}) *each = turn(*each);
      }
    }
    result.fit_box();
    return result;
  }
};

DESCRY_STAGE(HeadingAlign)

}  // namespace
}  // namespace descry
