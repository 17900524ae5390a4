#include "evaluation/evaluate.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "evaluation/size.hpp"
#include "evaluation/tuning.hpp"
#include "runtime/fitting.hpp"

namespace descry {
namespace {

/// Whose trial it is.
struct Entrant {
  std::size_t variant = 0;
  int seed = 0, split = 0;
  int test = none;
};

void add_note(std::vector<std::string>& notes, const std::string& note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

void enter_contests(Evaluation& evaluation, std::vector<Contest>& contests,
                    std::vector<Entrant>& entrants) {
  const auto& [plan, seeds, stage_nodes] = evaluation.planned;
  const Experiment& experiment = evaluation.experiment;
  for (int seed = 0; seed < std::ssize(seeds); ++seed) {
    const Splits splits = splits_of(experiment, plan, evaluation.data, seeds[seed]);
    evaluation.protocol = splits.protocol;
    evaluation.splits_per_seed = splits.splits.size();
    for (const std::string& note : splits.notes) add_note(evaluation.notes, note);
    for (int split = 0; split < std::ssize(splits.splits); ++split) {
      const int train = evaluation.run.add_set(splits.splits[split].train);
      const int test = evaluation.run.add_set(splits.splits[split].test);
      for (std::size_t variant = 0; variant < stage_nodes[seed].size(); ++variant) {
        Contest& contest = contests.emplace_back(Contest{{}, train, seeds[seed]});
        for (const std::vector<int>& nodes : stage_nodes[seed][variant])
          contest.nodes.push_back(nodes.back());
        entrants.push_back({variant, seed, split, test});
      }
    }
  }
}

std::vector<std::string> all_classes(const Data& data, const std::vector<Trial>& trials) {
  std::set<std::string> names;
  for (const Sample& sample : data.samples) names.insert(sample.label);
  names.erase("");
  for (const Trial& trial : trials)
    names.insert(trial.answers.classes.begin(), trial.answers.classes.end());
  return {names.begin(), names.end()};
}

/// What makes a score mean less than it seems to.
void note_doubts(Evaluation& evaluation, const std::vector<Trial>& trials) {
  const Run& run = evaluation.run;
  std::set<std::string> untrained;
  std::map<std::uint32_t, std::uint32_t> twins;
  for (const Trial& trial : trials) {
    const Members& test = run.sets[trial.test].members;
    for (const Answer& answer : trial.answers.answers) {
      const std::string& label = run.data.samples[test[answer.position]].label;
      if (answer.best[0] >= 0 && class_index(trial.answers.classes, label) < 0)
        untrained.insert(label);
    }
    for (const auto& [tested, trained] : trial.answers.twins) {
      twins.emplace(test[tested], run.sets[trial.train].members[trained]);
    }
  }
  if (!untrained.empty()) {
    evaluation.notes.push_back(
        fmt::format("These test classes are absent from training, so their samples "
                    "count as wrong: {}.",
                    joined({untrained.begin(), untrained.end()})));
  }
  if (!twins.empty()) {
    evaluation.notes.push_back(fmt::format(
        "Identical clouds are on both sides of a split, which flatters the score: {} test samples, "
        "such as {} (the same as {}).",
        twins.size(), run.data.samples[twins.begin()->first].id,
        run.data.samples[twins.begin()->second].id));
  }
  const bool has_model =
      std::ranges::any_of(run.plan.nodes, [](const Node& node) { return node.trained != nullptr; });
  if (has_model && !run.plan.learnings.empty()) {
    evaluation.notes.emplace_back(
        "A saved model is scored as it is, and may have been trained on the test samples.");
  }
}

/// The costs of a variant's trials, by the ids that the variant gives its stages.
void add_stage_costs(Evaluation& evaluation, std::size_t variant, std::size_t candidate, int seed,
                     const Trial& trial) {
  const Wiring& wiring = evaluation.experiment.wirings[variant][candidate];
  const Plan& plan = evaluation.planned.plan;
  const std::vector<int>& nodes = evaluation.planned.stage_nodes[seed][variant][candidate];
  std::vector<Score::StageCost>& stages = evaluation.scores[variant].stages;
  for (const int node : plan.nodes[trial.node].ancestry) {
    const auto cost = std::ranges::find(trial.answers.costs, plan.nodes[node].key, &Cost::node);
    if (cost == trial.answers.costs.end() || cost->seconds == 0) continue;
    const auto own = std::ranges::find(nodes, node);
    const std::string& id =
        own == nodes.end() ? plan.nodes[node].id : wiring.stages[own - nodes.begin()].id;
    auto stage = std::ranges::find(stages, id, &Score::StageCost::id);
    if (stage == stages.end()) stage = stages.insert(stage, {id});
    stage->seconds += cost->seconds;
    stage->size += cost->size;
  }
}

void rank(Evaluation& evaluation) {
  const std::string& metric = evaluation.experiment.evaluation.metric;
  std::vector<std::span<const Outcome>> outcomes;
  std::vector<double> values;
  for (const Score& score : evaluation.scores) {
    outcomes.emplace_back(score.outcomes);
    values.push_back(mean(by_seed(score.outcomes, evaluation.classes.size(), metric)));
  }
  evaluation.ranking.resize(values.size());
  std::iota(evaluation.ranking.begin(), evaluation.ranking.end(), 0);
  std::ranges::stable_sort(evaluation.ranking, std::greater{},
                           [&](std::size_t i) { return values[i]; });
  const std::vector<Uncertainty> doubts =
      resample(outcomes, evaluation.ranking.front(), evaluation.data.groups(evaluation.data.all()),
               evaluation.classes.size(), metric, evaluation.run.options.seed);
  for (std::size_t i = 0; i < doubts.size(); ++i) evaluation.scores[i].uncertainty = doubts[i];
}

}  // namespace

PlannedExperiment::PlannedExperiment(const Experiment& experiment, std::uint64_t seed) {
  for (const std::uint64_t offset : experiment.evaluation.seeds) {
    seeds.push_back(seed + offset);
    stage_nodes.emplace_back();
    for (const std::vector<Wiring>& candidates : experiment.wirings) {
      stage_nodes.back().emplace_back();
      for (const Wiring& wiring : candidates) {
        Plan::Paths paths(plan, wiring, seeds.back());
        paths.node(wiring.output(), Side::test);
        stage_nodes.back().back().push_back(paths.made(Side::test));
      }
    }
  }
}

Splits splits_of(const Experiment& experiment, const Plan& plan, const Data& data,
                 std::uint64_t seed) {
  if (plan.learnings.empty()) return test_only_split(data);
  return make_splits(data, experiment.evaluation, !experiment.test_data.empty(), seed);
}

Data data_to_score(const Experiment& experiment, const PlannedExperiment& planned,
                   std::size_t memory) {
  experiment.require_classifier();
  Data data = experiment.list_data();
  check_size(experiment, planned, data, memory);
  return data;
}

Evaluation::Evaluation(const Experiment& of_experiment, const RunOptions& options)
    : experiment(of_experiment),
      planned(experiment, options.seed),
      data(data_to_score(experiment, planned, options.memory)),
      run(planned.plan, data, options),
      scores(experiment.variants.size()),
      notes(experiment.notes) {
  std::vector<Contest> contests;
  std::vector<Entrant> entrants;
  run.take_fingerprints();
  data_digest = run.sets[run.add_set(data.all())].digest;
  enter_contests(*this, contests, entrants);
  const std::vector<std::size_t> winners = tune(run, contests, experiment.evaluation);
  std::vector<Trial> trials;
  for (std::size_t i = 0; i < contests.size(); ++i) {
    trials.push_back({contests[i].nodes[winners[i]], contests[i].set, entrants[i].test});
  }
  answer(run, trials);

  classes = all_classes(data, trials);
  note_doubts(*this, trials);
  std::vector<double> timed_samples(scores.size());
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const auto [variant, seed, split, test] = entrants[i];
    Score& score = scores[variant];
    std::set<std::uint32_t> answered;
    for (Outcome& outcome : outcomes_of(run, trials[i], classes)) {
      outcome.seed = seed;
      outcome.split = split;
      answered.insert(outcome.sample);
      score.outcomes.push_back(std::move(outcome));
    }
    score.skipped += run.sets[test].members.size() - answered.size();
    score.times_chosen.resize(contests[i].nodes.size());
    ++score.times_chosen[winners[i]];
    add_stage_costs(*this, variant, winners[i], seed, trials[i]);
    score.points_per_sample += static_cast<double>(trials[i].answers.points);
    timed_samples[variant] += static_cast<double>(trials[i].answers.samples);
    trials[i].answers = {};
  }
  for (std::size_t variant = 0; variant < scores.size(); ++variant) {
    const double samples = std::max(timed_samples[variant], 1.0);
    scores[variant].points_per_sample /= samples;
    for (Score::StageCost& stage : scores[variant].stages)
      stage = {stage.id, stage.seconds / samples, stage.size / samples};
    if (scores[variant].outcomes.empty()) {
      throw Error(fmt::format("\"{}\" skips every test sample, so it has no score",
                              experiment.variants[variant].name));
    }
  }
  rank(*this);
}

}  // namespace descry
