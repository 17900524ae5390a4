#include <algorithm>
#include <array>

#include <descry/voxels.hpp>

#include "floor_kernel.hpp"

namespace descry {

Voxels::Voxels(std::span<const Vec3> points, float size)
    : per_metre_(1 / size), of_points_(points.size()) {
  constexpr std::size_t block = 512;
  std::array<std::int32_t, 3 * block> floors{};
  for (std::size_t begin = 0; begin < points.size(); begin += block) {
    const std::size_t count = std::min(block, points.size() - begin);
    scaled_floors(reinterpret_cast<const float*>(&points[begin]), 3 * count, per_metre_,
                  floors.data());
    for (std::size_t i = 0; i < count; ++i) {
      const Cell cell{floors[3 * i], floors[3 * i + 1], floors[3 * i + 2]};
      const std::uint32_t known = table_[slot(cell)];
      of_points_[begin + i] = known != none ? known : insert(cell);
    }
  }
}

std::uint32_t Voxels::at(Vec3 place) const {
  const std::array values{place.x, place.y, place.z};
  std::array<std::int32_t, 3> floors{};
  scaled_floors(values.data(), 3, per_metre_, floors.data());
  return table_[slot({floors[0], floors[1], floors[2]})];
}

std::uint32_t Voxels::insert(Cell cell) {
  table_[slot(cell)] = count();
  cells_.push_back(cell);
  if (8 * cells_.size() >
      table_.size()) {  // Sparse, because a collision costs a mispredicted branch.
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
