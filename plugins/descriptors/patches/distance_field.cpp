#include <Eigen/Core>

#include "patches.hpp"

namespace descry {
namespace {

struct DistanceField {
  int cells = 7;
  double limit = 0.25;

  static void declare(Declaration<DistanceField>& stage) {
    stage.descriptor("distance_field",
                     "The distance to the nearest point from the middle of each cell of a grid "
                     "over the cloud's box. It describes the empty space, and hardly depends on "
                     "how the surface was sampled.");
    stage.parameter("cells", &DistanceField::cells, "Along each side.").between(1, 32);
    stage
        .parameter("limit", &DistanceField::limit,
                   "Longest distance, as a share of the box's sides.")
        .between(0.01, 2);
  }

  Vector operator()(const Patches& shape) const {
    // Each point's squared distance from each plane of cell centres, along each axis.
    const auto count = std::ssize(shape.points);
    Eigen::ArrayXXf x(count, cells), y(count, cells), z(count, cells);
    for (Eigen::Index i = 0; i < count; ++i) {
      const Vec3 p = shape.in_box(shape.points[i]);
      x(i, 0) = p.x, y(i, 0) = p.y, z(i, 0) = p.z;
    }
    for (Eigen::ArrayXXf* axis : {&x, &y, &z}) {
      for (int cell = cells - 1; cell >= 0; --cell) {
        axis->col(cell) = (axis->col(0) - static_cast<float>((cell + 0.5) / cells)).square();
      }
    }
    Vector field;
    Eigen::ArrayXf from_column;
    for (int i = 0; i < cells * cells; ++i) {
      from_column = x.col(i / cells) + y.col(i % cells);
      for (int k = 0; k < cells; ++k) {
        const float nearest = std::sqrt((from_column + z.col(k)).minCoeff());
        field.values.push_back(std::min(nearest, static_cast<float>(limit)));
      }
    }
    return field;
  }
};

DESCRY_STAGE(DistanceField)

}  // namespace
}  // namespace descry
