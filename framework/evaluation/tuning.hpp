#pragma once

#include "evaluation/metrics.hpp"
#include "pipeline/evaluation_spec.hpp"
#include "runtime/job.hpp"

namespace descry {

/// A trial's answers beside the labels of its test set. `classes` must be sorted, and hold both.
std::vector<Outcome> outcomes_of(const Run& run, const Trial& trial,
                                 const std::vector<std::string>& classes);

/// The last nodes of a variant's candidates, to choose among for one training set.
struct Contest {
  std::vector<int> nodes;
  int set = none;
  std::uint64_t seed = 0;
};

/// The best candidate of each contest, by inner folds of its training set alone; the first on a
/// tie.
std::vector<std::size_t> tune(Run& run, const std::vector<Contest>& contests,
                              const EvaluationSpec& spec);

}  // namespace descry
