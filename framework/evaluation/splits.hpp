#pragma once

#include <string>
#include <vector>

#include "pipeline/evaluation_spec.hpp"
#include "runtime/data.hpp"

namespace descry {

inline constexpr int default_folds = 10;

struct Split {
  Members train, test;
};

struct Splits {
  std::vector<Split> splits;
  /// The protocol in words, as a score is quoted with it.
  std::string protocol;
  std::vector<std::string> notes;
};

/// The labelled samples, divided as the spec says. With `separate_test_data`, the data's own split
/// is that between the two sources.
Splits make_splits(const Data& data, const EvaluationSpec& spec, bool separate_test_data,
                   std::uint64_t seed);

/// For a pipeline that is already trained: the data's test side, or else all of it.
Splits test_only_split(const Data& data);

/// Stratified folds of whole objects. There are fewer if there are too few objects.
Splits group_folds(const Data& data, const Members& members, int folds, std::uint64_t seed);

/// What a model is trained on: the labelled samples, less the data's own test side.
Members training_members(const Data& data);

}  // namespace descry
