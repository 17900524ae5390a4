#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Roll {
  std::optional<double> angle;

  static void declare(Declaration<Roll>& stage) {
    stage.filter("roll",
                 "Turns the cloud about z: a view about its camera's axis, a whole shape about its "
                 "centre.");
    stage.parameter("angle", &Roll::angle, "From x toward y; by default random for each sample.")
        .between(-360, 360)
        .unit("degrees");
  }

  Cloud operator()(const Cloud& cloud, Random& random) const {
    const Vec3 pivot = cloud.viewpoint ? *cloud.viewpoint : centroid(cloud.points);
    const double degrees = angle.value_or(random.uniform(0, 360));
    return moved(cloud, Rotation::about({0, 0, 1}, degrees), pivot, pivot);
  }
};

DESCRY_STAGE(Roll)

}  // namespace
}  // namespace descry
