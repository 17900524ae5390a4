#pragma once

#include <functional>

#include <descry/distances.hpp>
#include <descry/gathered.hpp>
#include <descry/plugin.hpp>

namespace descry {

using Indices = std::vector<std::uint32_t>;

/// What one fit may spend on a copy of the training set, in bytes.
constexpr std::size_t table_budget = 900'000'000;

/// The values of vectors of one length, not copied.
struct Table {
  std::vector<const float*> rows;
  std::size_t columns = 0;

  /// Fails unless there is a vector, with at least one value.
  static Table of(const Training<Vector>& training);
  /// Fails unless each vector has the length that the stage was trained on.
  static Table of(const Many<Vector>& vectors, std::size_t columns);
  Table subset(std::span<const std::uint32_t> indices) const;
};

Indices all_indices(std::size_t count);

/// Sorts the numbers below `count` into groups whose members are alike.
std::vector<Indices> families(std::size_t count,
                              const std::function<bool(std::size_t, std::size_t)>& are_alike);

/// Calls `work` on a few hundred rows at a time, in order, which bounds what it holds.
void for_chunks(Rows rows, const std::function<void(Rows)>& work);
/// For work that gives `columns` values for each row. Blocks of `block` rows run side by side.
Matrix by_blocks(Rows rows, std::size_t block, std::size_t columns,
                 const std::function<Matrix(Rows)>& work);

/// At most `count` of the `candidates`, ascending, drawn from each class in turn.
Indices draw_evenly(Indices candidates, std::size_t count, const Supervision& training);

/// The training set, or with a note as much of it as fits the budget at `row_bytes` a sample.
Training<Vector> within_budget(const Training<Vector>& training, std::size_t row_bytes);

}  // namespace descry
