#include "held_out.hpp"

#include <set>

namespace descry {

std::vector<int> holdable_folds(const Supervision& training) {
  std::vector<int> folds = training.folds;
  std::vector<std::set<int>> folds_of_class(training.class_count);
  for (std::size_t i = 0; i < folds.size(); ++i)
    folds_of_class[training.labels[i]].insert(folds[i]);
  for (std::size_t i = 0; i < folds.size(); ++i) {
    if (folds_of_class[training.labels[i]].size() < 2) folds[i] = -1;
  }
  return folds;
}

std::vector<Split> inner_splits(const Supervision& training, std::size_t enough,
                                std::size_t plenty) {
  const std::vector<int> folds = holdable_folds(training);
  std::vector<Split> splits;
  std::size_t held = 0;
  for (int fold = 0; fold < training.fold_count && held < enough; ++fold) {
    Split split;
    for (std::uint32_t i = 0; i < folds.size(); ++i) {
      (folds[i] == fold ? split.held : split.kept).push_back(i);
    }
    if (split.held.empty()) continue;
    split.held = gathered(split.held, Random(training.seed).choose(plenty, split.held.size()));
    held += split.held.size();
    splits.push_back(std::move(split));
  }
  return splits;
}

void HeldOut::add(const Matrix& more, const Indices& rows, const Supervision& training) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    scores.append(more.row(i));
    labels.push_back(training.labels[rows[i]]);
  }
}

}  // namespace descry
