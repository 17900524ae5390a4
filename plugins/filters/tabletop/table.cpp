#include "tabletop/table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/error.hpp>

namespace descry {
namespace {

// Furniture, in metres and square metres.
constexpr float lowest_table = 0.35F, smallest_table = 0.08F, narrowest_wall = 0.55F;
constexpr float widest_overhang = 0.15F, highest_rim = 0.025F;

/// How many of the points lie on the sheet or stand on it.
std::ptrdiff_t load_on(const Sheet& sheet, const std::vector<Vec3>& points, float thickness) {
  return std::ranges::count_if(points, [&](Vec3 p) {
    const float height = sheet.plane.height(p);
    return height > -thickness && height < lowest_table && sheet.inset(p) > 0;
  });
}

/// Turns the sheet's normal to the sensor or, without one, to the side that carries more.
void orient(Sheet& sheet, const Cloud& cloud, const std::vector<Vec3>& sample, float thickness) {
  sheet.plane = sheet.plane.facing(cloud.viewpoint.value_or(centroid(sample)));
  if (cloud.viewpoint) return;
  Sheet other = sheet;
  other.plane.normal = -sheet.plane.normal;
  if (load_on(other, sample, thickness) > load_on(sheet, sample, thickness)) sheet = other;
}

bool is_floor(const Sheet& sheet, const std::vector<Sheet>& sheets) {
  return std::ranges::any_of(sheets, [&](const Sheet& other) {
    return std::abs(dot(other.plane.normal, sheet.plane.normal)) > 0.98F &&
           sheet.plane.height(other.plane.point) > lowest_table && other.area > smallest_table;
  });
}

/// A wall is wide and steep, and does not stand on the table as a row of boxes does.
bool is_wall(const Sheet& sheet, const Sheet& table) {
  const auto on_table = [&](Vec3 p) { return table.inset(p) > 0.03F; };
  return std::abs(dot(sheet.plane.normal, table.plane.normal)) < 0.5F &&
         extent_of(principal_axes(sheet.cells).variances[0]) > narrowest_wall &&
         10 * std::ranges::count_if(sheet.cells, on_table) < std::ssize(sheet.cells);
}

}  // namespace

Table find_table(const Cloud& cloud, const CoarseScene& scene, float thickness, Vec3 up,
                 Random& random) {
  std::vector<Sheet> sheets = find_sheets(scene, thickness, random);
  std::vector<Vec3> sample(1000);
  for (Vec3& point : sample) point = cloud.points[random.below(cloud.points.size())];

  const Sheet* table = nullptr;
  double best = 0;
  for (Sheet& sheet : sheets) {
    orient(sheet, cloud, sample, thickness);
    if (up != Vec3{}) sheet.plane = sheet.plane.facing(sheet.plane.point + up);
    const Vec3 normal = sheet.plane.normal;
    if (is_floor(sheet, sheets) || (up != Vec3{} && dot(normal, unit(up)) < 0.85F)) continue;
    // Up is -y in an image and +z in a map, but a camera may also look straight down.
    const bool faces_up = normal.y < -0.25F || normal.z > 0.9F;
    const double score =
        static_cast<double>(load_on(sheet, sample, thickness)) * (faces_up ? 5 : 1);
    if (score > best) best = score, table = &sheet;
  }
  if (!table) {
    const auto [low, high] = bounds(cloud.points);
    throw Error(fmt::format(
        "found no table among {} points that span {:.3g} m; give a whole scene, set the data's "
        "unit if it is not metres, or raise voxel and plane_distance for a coarse scan{}",
        cloud.points.size(), norm(high - low), up == Vec3{} ? "" : "; and check `up`"));
  }
  Table result{*table, {}};
  for (const Sheet& sheet : sheets) {
    if (is_wall(sheet, *table)) result.walls.push_back(sheet.plane.facing(table->plane.point));
  }
  return result;
}

std::vector<std::uint32_t> points_over(const Table& table, const Cloud& cloud,
                                       const CoarseScene& scene, float lowest, float highest) {
  const Plane& top = table.top.plane;
  // The height at which objects begin in each coarse voxel.
  std::vector<float> starts(scene.centres.size(), highest);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (top.height(scene.centres[i]) < -scene.cell) continue;
    const float inset = table.top.inset(scene.centres[i]);
    if (inset > -widest_overhang)
      starts[i] = inset > 0.01F ? lowest : std::max(lowest, highest_rim);
  }
  std::vector<std::uint32_t> over;
  for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
    const Vec3 p = cloud.points[i];
    const float height = top.height(p);
    if (height <= starts[scene.voxels.of_points()[i]] || height >= highest) continue;
    const auto clear_of = [&](const Plane& wall) { return wall.height(p) > 2 * lowest; };
    if (std::ranges::all_of(table.walls, clear_of)) over.push_back(i);
  }
  return over;
}

}  // namespace descry
