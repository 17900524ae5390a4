#include "runtime/demands.hpp"

#include <set>

namespace descry {
namespace {

bool recall_fit(Run& run, int learning, int set) {
  if (run.fits.contains({learning, set})) return true;
  Cache* cache = run.cache_for(set);
  const auto bytes = cache ? cache->get(fit_key(run, learning, set)) : std::nullopt;
  if (!bytes) return false;
  Fit& fit = run.fits[{learning, set}];
  std::string_view state;
  Reader reader(*bytes);
  reader(fit.classes, fit.notes, state);
  fit.state = run.plan.learnings[learning].stage.type().state->load(state);
  return true;
}

bool recall_answers(Run& run, Trial& trial) {
  Cache* cache = run.cache_for(trial.train);
  const auto bytes = cache ? cache->get(answers_key(run, trial)) : std::nullopt;
  if (!bytes) return false;
  trial.answers = from_bytes<Answers>(*bytes);
  for (const std::uint32_t sample : run.sets[trial.test].members)
    run.ledger.spared(trial.node, sample);
  return true;
}

}  // namespace

void demand_states(const Run& run, int node, int set, Demands& demands) {
  for (const int learning : run.plan.nodes[node].learnings)
    demands[{learning, set}].keeps_state = true;
}

Demands prerequisites(const Run& run, const Demands& demands) {
  Demands earlier;
  for (const auto& [key, demand] : demands) {
    const auto [learning, set] = key;
    demand_states(run, run.plan.learnings[learning].input, set, earlier);
    for (const Trial* trial : demand.trials) {
      demand_states(run, run.plan.nodes[trial->node].inputs.front(), set, earlier);
    }
  }
  return earlier;
}

void drop_what_is_known(Run& run, Demands& demands) {
  std::set<std::pair<int, int>> spared_tables;
  for (auto& [key, demand] : demands) {
    const auto [learning, set] = key;
    if (demand.keeps_state && recall_fit(run, learning, set)) demand.keeps_state = false;
    const auto recalled =
        std::erase_if(demand.trials, [&](Trial* trial) { return recall_answers(run, *trial); });
    if (recalled > 0) spared_tables.emplace(run.plan.learnings[learning].input, set);
  }
  for (const auto& [node, set] : spared_tables) {
    for (const std::uint32_t sample : run.sets[set].members) run.ledger.spared(node, sample);
  }
  std::erase_if(demands, [](const auto& each) {
    return !each.second.keeps_state && each.second.trials.empty();
  });
}

}  // namespace descry
