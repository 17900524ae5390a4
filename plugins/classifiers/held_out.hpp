#pragma once

#include "table.hpp"

namespace descry {

/// Each row's inner fold, or -1 where its class lies in one fold and so cannot be held out.
std::vector<int> holdable_folds(const Supervision& training);

struct Split {
  Indices kept, held;
};

/// A split for each inner fold in turn, until `enough` rows have been held out. Of a larger
/// fold, only `plenty` rows are listed as held.
std::vector<Split> inner_splits(const Supervision& training, std::size_t enough,
                                std::size_t plenty = 2000);

/// Class scores of training rows, each from a model that did not see the row's object.
struct HeldOut {
  Matrix scores;
  std::vector<int> labels;

  void add(const Matrix& more, const Indices& rows, const Supervision& training);
};

}  // namespace descry
