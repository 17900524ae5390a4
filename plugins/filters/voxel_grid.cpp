#include <descry/geometry.hpp>
#include <descry/plugin.hpp>
#include <descry/voxels.hpp>

namespace descry {
namespace {

std::vector<Colour> mean_colours(const Voxels& voxels, const std::vector<Colour>& colours) {
  std::vector<Vec3> values;
  values.reserve(colours.size());
  for (const Colour c : colours) values.push_back({1.F * c.red, 1.F * c.green, 1.F * c.blue});
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(value)); };
  std::vector<Colour> means;
  for (const Vec3 m : voxels.means(values)) means.push_back({byte(m.x), byte(m.y), byte(m.z)});
  return means;
}

struct VoxelGrid {
  Length size = millimetres(7.5);

  static void declare(Declaration<VoxelGrid>& stage) {
    stage.filter("voxel_grid", "Replaces the points in each cube of a grid by their mean.");
    stage.parameter("size", &VoxelGrid::size, "Edge of a cube.").above(0);
  }

  Cloud operator()(const Cloud& cloud) const {
    const Voxels voxels(cloud.points, size.metres());
    Cloud result = cloud.subset({});
    result.points = voxels.means(cloud.points);
    if (!cloud.normals.empty()) result.normals = voxels.means(cloud.normals);
    for (Vec3& normal : result.normals) normal = unit(normal);
    if (!cloud.colours.empty()) result.colours = mean_colours(voxels, cloud.colours);
    return result;
  }
};

DESCRY_STAGE(VoxelGrid)

}  // namespace
}  // namespace descry
