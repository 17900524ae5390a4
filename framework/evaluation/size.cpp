#include "evaluation/size.hpp"

#include <set>

#include <fmt/core.h>

#include "store/bytes.hpp"

namespace descry {
namespace {

/// An `Answer` and its `Outcome`; a table row's entries in the scratch's and the cache's indices.
constexpr double bytes_per_answer = 180, bytes_per_row = 100;

/// What one split asks for. Under `tune`, each candidate is tried on each inner fold, and the
/// winner on the whole.
struct Workload {
  std::set<int> outer_learnings, inner_learnings;
  std::size_t variants = 0, candidates = 0;

  explicit Workload(const PlannedExperiment& planned) {
    for (const auto& of_seed : planned.stage_nodes) {
      for (const std::vector<std::vector<int>>& of_variant : of_seed) {
        ++variants;
        for (const std::vector<int>& nodes : of_variant) {
          const std::vector<int>& fitted = planned.plan.nodes[nodes.back()].learnings;
          if (&nodes == &of_variant.front()) outer_learnings.insert(fitted.begin(), fitted.end());
          if (of_variant.size() == 1) continue;
          inner_learnings.insert(fitted.begin(), fitted.end());
          ++candidates;
        }
      }
    }
  }
};

/// The tables that are made anew for each training set, since a learner lies above them.
std::size_t tables_per_set(const Plan& plan, const std::set<int>& learnings) {
  std::set<int> inputs;
  for (const int learning : learnings) {
    const int input = plan.learnings[learning].input;
    if (!plan.nodes[input].learnings.empty()) inputs.insert(input);
  }
  return inputs.size();
}

}  // namespace

std::size_t fits_per_split(const PlannedExperiment& planned, const EvaluationSpec& spec) {
  const Workload work(planned);
  return work.outer_learnings.size() + spec.inner_folds * work.inner_learnings.size();
}

void check_size(const Experiment& experiment, const PlannedExperiment& planned, const Data& data,
                std::size_t memory) {
  const Workload work(planned);
  const std::size_t outer_tables = tables_per_set(planned.plan, work.outer_learnings);
  const std::size_t inner_tables =
      experiment.evaluation.inner_folds * tables_per_set(planned.plan, work.inner_learnings);
  const std::vector<Split> splits =
      splits_of(experiment, planned.plan, data, planned.seeds[0]).splits;
  std::size_t answers = 0, rows = 0;
  for (const auto& [train, test] : splits) {
    answers += work.variants * test.size() + work.candidates * train.size();
    rows += outer_tables * (train.size() + test.size()) + inner_tables * train.size();
  }
  require_memory(
      bytes_per_answer * static_cast<double>(answers) + bytes_per_row * static_cast<double>(rows),
      memory,
      fmt::format("the study has {} variants, {} fits and {} answers on {} samples",
                  experiment.variants.size(),
                  splits.size() * fits_per_split(planned, experiment.evaluation), answers,
                  data.samples.size()),
      "run fewer variants, seeds or folds");
}

}  // namespace descry
