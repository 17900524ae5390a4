#pragma once

#include "evaluation/experiment.hpp"
#include "evaluation/splits.hpp"
#include "evaluation/uncertainty.hpp"
#include "runtime/run.hpp"

namespace descry {

/// How one variant did, over all seeds and splits.
struct Score {
  /// What one of its stages takes for a test sample, on average, as if the variant ran alone.
  struct StageCost {
    std::string id;
    double seconds = 0;
    /// Points, keypoints or local features.
    double size = 0;
  };

  /// By seed, then split, then sample.
  std::vector<Outcome> outcomes;
  /// Test samples that a splitter left out on purpose.
  std::size_t skipped = 0;
  /// For each candidate, in how many splits `tune` chose it.
  std::vector<std::size_t> times_chosen;
  std::vector<StageCost> stages;
  double points_per_sample = 0;
  Uncertainty uncertainty;
};

/// All the pipelines of an experiment, at each seed, merged into one plan.
struct PlannedExperiment {
  PlannedExperiment(const Experiment& experiment, std::uint64_t seed);

  Plan plan;
  std::vector<std::uint64_t> seeds;
  /// By seed, variant, candidate and stage: the node on the test path, or `none` if it is unused.
  std::vector<std::vector<std::vector<std::vector<int>>>> stage_nodes;
};

/// The splits that the plan is scored on. One with nothing to fit has only a test side.
Splits splits_of(const Experiment& experiment, const Plan& plan, const Data& data,
                 std::uint64_t seed);

/// The experiment's samples, unless it cannot be scored or is too large for the memory.
Data data_to_score(const Experiment& experiment, const PlannedExperiment& planned,
                   std::size_t memory);

/// Scores every variant of an experiment, in one plan.
struct Evaluation {
  Evaluation(const Experiment& of_experiment, const RunOptions& options);

  const Experiment& experiment;
  PlannedExperiment planned;
  Data data;
  Run run;

  /// Of the samples' content, labels and groups.
  std::uint64_t data_digest = 0;
  std::string protocol;
  std::size_t splits_per_seed = 0;
  /// Those of the data and of any trained model, sorted.
  std::vector<std::string> classes;
  /// One for each variant.
  std::vector<Score> scores;
  /// The variants, best first.
  std::vector<std::size_t> ranking;
  /// Besides those in the run's ledger.
  std::vector<std::string> notes;
};

}  // namespace descry
