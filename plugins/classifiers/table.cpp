#include "table.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <descry/parallel.hpp>

namespace descry {

Table Table::of(const Training<Vector>& training) {
  if (training.inputs.empty() || training.inputs.front()->values.empty()) {
    throw Error("there is nothing to learn from: it takes a sample with at least one value");
  }
  return of(training.inputs, training.inputs.front()->values.size());
}

Table Table::of(const Many<Vector>& vectors, std::size_t columns) {
  Table table{{}, columns};
  for (const Vector* vector : vectors) {
    if (vector->values.size() != columns) {
      throw Error(fmt::format("the vector has {} values, but those in training have {}",
                              vector->values.size(), columns));
    }
    table.rows.push_back(vector->values.data());
  }
  return table;
}

Table Table::subset(std::span<const std::uint32_t> indices) const {
  return {gathered(rows, indices), columns};
}

Indices all_indices(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<Indices> families(std::size_t count,
                              const std::function<bool(std::size_t, std::size_t)>& are_alike) {
  std::vector<Indices> groups;
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto found =
        std::ranges::find_if(groups, [&](const Indices& group) { return are_alike(group[0], i); });
    (found == groups.end() ? groups.emplace_back() : *found).push_back(i);
  }
  return groups;
}

void for_chunks(Rows rows, const std::function<void(Rows)>& work) {
  constexpr std::size_t chunk = 768;
  for (std::size_t first = 0; first < rows.size(); first += chunk) {
    work(rows.subspan(first, std::min(chunk, rows.size() - first)));
  }
}

Matrix by_blocks(Rows rows, std::size_t block, std::size_t columns,
                 const std::function<Matrix(Rows)>& work) {
  Matrix result(rows.size(), columns);
  parallel_blocks(rows.size(), block, [&](std::size_t begin, std::size_t end) {
    std::ranges::copy(work(rows.subspan(begin, end - begin)).values, result.row(begin).begin());
  });
  return result;
}

Indices draw_evenly(Indices candidates, std::size_t count, const Supervision& training) {
  if (candidates.size() <= count) return candidates;
  Random(training.seed).shuffle(candidates);
  std::vector<int> drawn(training.class_count), turn(training.labels.size());
  for (const std::uint32_t row : candidates) turn[row] = drawn[training.labels[row]]++;
  std::ranges::stable_sort(candidates, {}, [&](std::uint32_t row) { return turn[row]; });
  candidates.resize(count);
  std::ranges::sort(candidates);
  return candidates;
}

Training<Vector> within_budget(const Training<Vector>& training, std::size_t row_bytes) {
  const std::size_t room = std::max<std::size_t>(table_budget / row_bytes, training.class_count);
  if (training.inputs.size() <= room) return training;
  training.note(
      fmt::format("to bound its memory, it learns from a random {} of the samples", room));
  const Indices kept = draw_evenly(all_indices(training.inputs.size()), room, training);
  Training<Vector> part = training;
  part.inputs = gathered(training.inputs, kept);
  part.labels = gathered(training.labels, kept);
  part.groups = gathered(training.groups, kept);
  part.folds = gathered(training.folds, kept);
  return part;
}

}  // namespace descry
