#include "patches.hpp"

namespace descry {
namespace {

struct Size {
  std::string of = "whole";

  static void declare(Declaration<Size>& stage) {
    stage.descriptor("size",
                     "Logarithms of the object's true size. Any unit will do, if training and use "
                     "share it. Ignores pose, but for the height.");
    stage
        .parameter("of", &Size::of,
                   "whole: its radius and the root of its area. axes: the spans that hold 96%, 80% "
                   "and 50% of it along each principal axis. upright: the same along the up axis "
                   "and the footprint's principal axes.")
        .one_of({"whole", "axes", "upright"});
  }

  Vector operator()(const Patches& shape) const {
    const float root_area = shape.radius * std::sqrt(shape.total_area());
    Vector lengths{of == "whole" ? std::vector{1.F, root_area} : spans(shape)};
    for (float& length : lengths.values) length = std::log(length) + std::log(shape.unit);
    return lengths;
  }

 private:
  std::vector<float> spans(const Patches& shape) const {
    constexpr std::array shares{0.02F, 0.1F, 0.25F, 0.75F, 0.9F, 0.98F};
    constexpr float least_span = 0.02F;
    Moments spread = moments(shape.points);
    if (of == "upright") spread.xz = spread.yz = 0, spread.zz = -1;  // Makes z the last axis.
    std::vector<float> found;
    for (const Vec3 axis : principal_axes(spread).axes) {
      const std::vector<float> ends = quantiles(shape.points, axis, shares);
      for (int i = 0; i < 3; ++i) found.push_back(ends[5 - i] - ends[i] + least_span);
    }
    return found;
  }
};

DESCRY_STAGE(Size)

}  // namespace
}  // namespace descry
