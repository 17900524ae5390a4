#include "evaluation/tuning.hpp"

#include <algorithm>

#include "evaluation/splits.hpp"
#include "runtime/fitting.hpp"

namespace descry {

std::vector<Outcome> outcomes_of(const Run& run, const Trial& trial,
                                 const std::vector<std::string>& classes) {
  const Answers& answers = trial.answers;
  std::vector<Outcome> outcomes;
  outcomes.reserve(answers.answers.size());
  for (const Answer& answer : answers.answers) {
    const std::uint32_t sample = run.sets[trial.test].members[answer.position];
    const std::string& label = run.data.samples[sample].label;
    const auto siblings =
        std::ranges::equal_range(answers.answers, answer.position, {}, &Answer::position);
    Outcome outcome{.sample = sample,
                    .suffix = answer.suffix,
                    .truth = class_index(classes, label),
                    .probability = answer.probability,
                    .weight = 1 / static_cast<float>(siblings.size())};
    // The learner numbers only the classes that it was trained on.
    const int own = class_index(answers.classes, label);
    if (answer.best[0] >= 0)
      outcome.predicted = class_index(classes, answers.classes[answer.best[0]]);
    outcome.in_top3 = own >= 0 && std::ranges::count(answer.best, own) > 0;
    if (answer.accepted) {
      const bool own_accepts = std::ranges::count(*answer.accepted, own) > 0;
      outcome.decisions = {own_accepts,
                           static_cast<int>(answer.accepted->size()) - (own_accepts ? 1 : 0),
                           static_cast<int>(answers.classes.size()) - (own >= 0 ? 1 : 0)};
    }
    outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

std::vector<std::size_t> tune(Run& run, const std::vector<Contest>& contests,
                              const EvaluationSpec& spec) {
  std::vector<Trial> trials;
  std::vector<std::pair<std::size_t, std::size_t>> owners;
  for (std::size_t i = 0; i < contests.size(); ++i) {
    const Contest& contest = contests[i];
    if (contest.nodes.size() == 1) continue;
    Splits inner;
    try {
      inner = group_folds(run.data, run.sets[contest.set].members, spec.inner_folds, contest.seed);
    } catch (const Error&) {
      throw Error(
          "`tune` holds out objects inside each training set, and no class there has two; "
          "add objects, or fix the parameters");
    }
    for (const Split& split : inner.splits) {
      const int train = run.add_set(split.train), test = run.add_set(split.test);
      for (std::size_t candidate = 0; candidate < contest.nodes.size(); ++candidate) {
        trials.push_back({contest.nodes[candidate], train, test});
        owners.emplace_back(i, candidate);
      }
    }
  }
  answer(run, trials);

  const std::vector<std::string> classes = run.data.classes(run.data.all());
  std::map<std::pair<std::size_t, std::size_t>, Counts> counts;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    Counts& total = counts.try_emplace(owners[i], classes.size()).first->second;
    for (const Outcome& each : outcomes_of(run, trials[i], classes))
      total.add(each.truth, each.predicted, each.weight);
  }
  std::vector<std::size_t> winners(contests.size());
  for (const auto& [owner, total] : counts) {
    const auto [contest, candidate] = owner;
    if (total.metric(spec.metric) > counts.at({contest, winners[contest]}).metric(spec.metric)) {
      winners[contest] = candidate;
    }
  }
  return winners;
}

}  // namespace descry
