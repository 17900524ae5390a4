#include <descry/local_shape.hpp>

namespace descry {
namespace {

Vec3 mean_of_points(std::span<const Vec3> points) {
  double x = 0, y = 0, z = 0;
  for (const Vec3 point : points) x += point.x, y += point.y, z += point.z;
  const auto mean = [&](double sum) { return static_cast<float>(sum / points.size()); };
  return {mean(x), mean(y), mean(z)};
}

}  // namespace

void orient(Normals& normals, const Cloud& cloud) {
  const Vec3 centroid = cloud.viewpoint ? Vec3{} : mean_of_points(cloud.points);
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    Vec3& normal = normals.directions[i];
    const Vec3 front =
        cloud.viewpoint ? *cloud.viewpoint - cloud.points[i] : cloud.points[i] - centroid;
    float facing = dot(normal, front);
    // On a flat shape round-off would choose. Any one direction, off the axes, keeps it consistent.
    if (facing * facing <= 1e-8F * dot(front, front)) facing = dot(normal, {0.13F, 0.37F, 0.92F});
    normal = std::copysign(1.F, facing) * normal;
  }
}

}  // namespace descry
