#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace descry {

/// What a learner knows about its training rows, apart from their values.
struct Supervision {
  /// From 0 to `class_count - 1`, and every class has a row. Unlabelled data is one class.
  std::vector<int> labels;
  int class_count = 0;
  /// Rows with one number are views of one object.
  std::vector<int> groups;
  /// Each row's inner fold, below `fold_count`, for calibrating without a leak. A fold holds whole
  /// objects, except that the views of a class with a single object are spread over the folds.
  std::vector<int> folds;
  int fold_count = 0;
  std::uint64_t seed = 0;
  /// Tells the user something about the fit, such as that it had to approximate.
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

template <class Input>
struct Training : Supervision {
  std::vector<const Input*> inputs;
};

/// Deals whole groups into `fold_count` folds, so that each class is spread evenly, and gives each
/// row's fold.
std::vector<int> stratified_folds(std::span<const int> labels, std::span<const int> groups,
                                  int fold_count, std::uint64_t seed);

/// Numbers the groups from 0 and deals the inner folds. `views` tells which rows come from one
/// sample, as its augmented copies do; they stay together too.
Supervision supervise(std::vector<int> labels, std::span<const int> groups,
                      std::span<const int> views, std::uint64_t seed);

}  // namespace descry
