#include "pooling.hpp"

#include <algorithm>
#include <array>

namespace descry {
namespace {

std::array<int, 3> grid_of(const Pooling& stage) {
  const std::vector<int>& cells = stage.cells;
  return {cells.front(), stage.rings ? 1 : cells[cells.size() / 2], cells.back()};
}

/// Each position's coordinate along one axis of the grid, from 0 to 1.
std::vector<float> grid_coordinates(std::span<const Vec3> positions, int axis, bool rings) {
  std::vector<float> values;
  const bool is_radial = rings && axis == 0;
  if (is_radial) {
    double x = 0, y = 0;
    const auto count = static_cast<double>(positions.size());
    for (const Vec3 p : positions) x += p.x / count, y += p.y / count;
    for (const Vec3 p : positions) values.push_back(std::hypot(p.x - x, p.y - y));
  } else {
    for (const Vec3 p : positions) values.push_back(std::array{p.x, p.y, p.z}[axis]);
  }
  const float low = is_radial ? 0 : std::ranges::min(values), high = std::ranges::max(values);
  for (float& value : values) value = high > low ? (value - low) / (high - low) : 0.5F;
  return values;
}

}  // namespace

void Pooling::check_cells(std::size_t values_per_cell) const {
  if (cells.size() != 1 && cells.size() != 3) {
    throw Error("cells must be one number, or three such as [2, 2, 4]");
  }
  if (cell_count() * values_per_cell > 1'000'000) {
    throw Error("the vector would have over a million values; choose fewer cells or words");
  }
}

std::size_t Pooling::cell_count() const {
  const auto [x, y, z] = grid_of(*this);
  return x * y * z;
}

std::vector<Pooling::Share> Pooling::shares(const LocalFeatures& features) const {
  std::vector<Share> result;
  result.reserve(features.matrix.rows);
  for (std::uint32_t row = 0; row < features.matrix.rows; ++row) result.push_back({row, 0, 1});
  const std::array<int, 3> grid = grid_of(*this);
  for (int axis = 0; axis < 3 && !result.empty(); ++axis) {
    const int count = grid[axis];
    if (count == 1) continue;
    if (features.positions.size() != features.matrix.rows) {
      throw Error("pooling in cells needs a position for each local feature");
    }
    const std::vector<float> along = grid_coordinates(features.positions, axis, rings);
    for (const Share& share : std::exchange(result, {})) {
      const float place = std::clamp(along[share.row] * count - 0.5F, 0.F, count - 1.F);
      const int lower = std::min(static_cast<int>(place), count - 2);
      const float upper_part = place - lower;
      const std::uint32_t cell = share.cell * count + lower;
      if (upper_part < 1) result.push_back({share.row, cell, share.weight * (1 - upper_part)});
      if (upper_part > 0) result.push_back({share.row, cell + 1, share.weight * upper_part});
    }
  }
  return result;
}

}  // namespace descry
