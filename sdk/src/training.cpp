#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <descry/random.hpp>
#include <descry/training.hpp>

namespace descry {
namespace {

constexpr int inner_folds = 5;

/// Numbers the distinct values from 0, in order of appearance.
template <class Range>
std::vector<int> renumbered(const Range& values) {
  std::map<typename Range::value_type, int> numbers;
  std::vector<int> result;
  result.reserve(values.size());
  for (const auto& value : values) {
    result.push_back(numbers.emplace(value, static_cast<int>(numbers.size())).first->second);
  }
  return result;
}

int distinct(const std::vector<int>& numbers) {
  return numbers.empty() ? 0 : std::ranges::max(numbers) + 1;
}

}  // namespace

std::vector<int> stratified_folds(std::span<const int> labels, std::span<const int> groups,
                                  int fold_count, std::uint64_t seed) {
  const std::vector<int> group_of = renumbered(groups);
  std::vector<int> label_of(distinct(group_of));
  for (std::size_t row = 0; row < labels.size(); ++row) label_of[group_of[row]] = labels[row];

  // Dealing in turn, class after class, balances both each class and the folds' sizes.
  std::vector<int> order(label_of.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  std::ranges::stable_sort(order, {}, [&](int group) { return label_of[group]; });
  std::vector<int> fold_of(order.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    fold_of[order[i]] = static_cast<int>(i) % fold_count;

  std::vector<int> folds;
  folds.reserve(group_of.size());
  for (const int group : group_of) folds.push_back(fold_of[group]);
  return folds;
}

Supervision supervise(std::vector<int> labels, std::span<const int> groups,
                      std::span<const int> views, std::uint64_t seed) {
  Supervision result;
  result.labels = std::move(labels);
  result.class_count = distinct(result.labels);
  result.groups = renumbered(groups);
  result.seed = seed;

  std::vector<std::set<int>> objects(result.class_count);
  for (std::size_t row = 0; row < groups.size(); ++row) {
    objects[result.labels[row]].insert(groups[row]);
  }
  std::vector<std::pair<bool, int>> units;
  for (std::size_t row = 0; row < groups.size(); ++row) {
    const bool by_view = objects[result.labels[row]].size() == 1;
    units.emplace_back(by_view, by_view ? views[row] : groups[row]);
  }
  const std::vector<int> unit_of = renumbered(units);
  result.fold_count = std::clamp(distinct(unit_of), 1, inner_folds);
  result.folds = stratified_folds(result.labels, unit_of, result.fold_count, seed);
  return result;
}

}  // namespace descry
