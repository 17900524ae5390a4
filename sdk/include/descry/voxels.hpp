#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <descry/vec3.hpp>

namespace descry {

/// Points grouped by the cube of a grid that holds them. Only occupied cubes take memory, so a far
/// outlier costs nothing. They are numbered in the order of their first points.
class Voxels {
 public:
  struct Cell {
    std::int32_t x = 0, y = 0, z = 0;

    bool operator==(const Cell&) const = default;
    Cell operator+(Cell step) const { return {x + step.x, y + step.y, z + step.z}; }
  };
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  Voxels(std::span<const Vec3> points, float size);

  std::uint32_t count() const { return static_cast<std::uint32_t>(cells_.size()); }
  /// The voxel of each point.
  const std::vector<std::uint32_t>& of_points() const { return of_points_; }
  /// The voxel that holds a place, or `none`.
  std::uint32_t at(Vec3 place) const;
  /// The voxel that lies `step` from another, or `none`.
  std::uint32_t beside(std::uint32_t voxel, Cell step) const {
    return table_[slot(cells_[voxel] + step)];
  }
  /// Each voxel's mean of values that are given for each point.
  std::vector<Vec3> means(std::span<const Vec3> values) const;

  /// One of each opposite pair of steps of up to `reach` cells along every axis, shortest first.
  static std::vector<Cell> forward_steps(int reach);

 private:
  std::size_t slot(Cell cell) const {
    std::size_t i = (static_cast<std::uint64_t>(cell.x) * 0x9e3779b97f4a7c15 +
                     static_cast<std::uint64_t>(cell.y) * 0xc2b2ae3d27d4eb4f +
                     static_cast<std::uint64_t>(cell.z) * 0xd6e8feb86659fd93) >>
                    shift_;
    while (table_[i] != none && cells_[table_[i]] != cell) i = (i + 1) & (table_.size() - 1);
    return i;
  }
  std::uint32_t insert(Cell cell);

  float per_metre_;
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> of_points_;
  /// An open hash table of voxels, with 2^(64 - shift_) slots.
  int shift_ = 52;
  std::vector<std::uint32_t> table_ = std::vector(4096, none);
};

}  // namespace descry
