#include <algorithm>
#include <array>

#include <descry/voxels.hpp>

namespace descry {
namespace {

std::int32_t floor_index(float value) {
  value = std::min(1e9F, std::max(-1e9F, value));
  const auto index = static_cast<std::int32_t>(value);
  return index - static_cast<int>(value < static_cast<float>(index));
}

}  // namespace

Voxels::Voxels(std::span<const Vec3> points, float size)
    : per_metre_(1 / size), of_points_(points.size()) {
  for (std::size_t i = 0; i < points.size(); ++i) of_points_[i] = insert(cell_of(points[i]));
}

Voxels::Cell Voxels::cell_of(Vec3 place) const {
  const Vec3 p = per_metre_ * place;
  return {floor_index(p.x), floor_index(p.y), floor_index(p.z)};
}

std::uint32_t Voxels::insert(Cell cell) {
  std::uint32_t& entry = table_[slot(cell)];
  if (entry != none) return entry;
  entry = count();
  cells_.push_back(cell);
  if (4 * cells_.size() > table_.size()) {
    shift_ -= 2;
    table_.assign(4 * table_.size(), none);
    for (std::uint32_t voxel = 0; voxel < count(); ++voxel) table_[slot(cells_[voxel])] = voxel;
  }
  return count() - 1;
}

std::vector<Vec3> Voxels::means(std::span<const Vec3> values) const {
  std::vector<std::array<double, 4>> sums(count());
  for (std::size_t i = 0; i < values.size(); ++i) {
    auto& [x, y, z, n] = sums[of_points_[i]];
    x += values[i].x, y += values[i].y, z += values[i].z, n += 1;
  }
  std::vector<Vec3> result;
  result.reserve(count());
  for (const auto& [x, y, z, n] : sums) {
    result.push_back(
        {static_cast<float>(x / n), static_cast<float>(y / n), static_cast<float>(z / n)});
  }
  return result;
}

std::vector<Voxels::Cell> Voxels::forward_steps(int reach) {
  std::vector<Cell> steps;
  for (int x = 0; x <= reach; ++x) {
    for (int y = x > 0 ? -reach : 0; y <= reach; ++y) {
      for (int z = x > 0 || y > 0 ? -reach : 1; z <= reach; ++z) steps.push_back({x, y, z});
    }
  }
  std::ranges::stable_sort(steps, {}, [](Cell s) { return s.x * s.x + s.y * s.y + s.z * s.z; });
  return steps;
}

}  // namespace descry
