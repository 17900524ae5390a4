#include "runtime/fitting.hpp"

#include <algorithm>

#include "runtime/schedule.hpp"

namespace descry {
namespace {

std::string pass_title(const Run& run, const std::vector<Job>& jobs) {
  const auto follows_learner = [&](const Job& job) { return run.steps[job.rows.step].set != none; };
  return std::ranges::any_of(jobs, follows_learner) ? "Encoding" : "Describing";
}

/// One pass fills the tables of all the jobs, and then they run.
void meet(Run& run, Demands demands) {
  drop_what_is_known(run, demands);
  if (demands.empty()) return;
  meet(run, prerequisites(run, demands));
  drop_what_is_known(run, demands);
  if (demands.empty()) return;

  const std::vector<Job> jobs = jobs_for(run, demands);
  fill_tables(run, pass_title(run, jobs), jobs);
  for (Step& step : run.steps) step.is_needed_again = false;
  run_jobs(run, jobs);
  if (run.options.cache) run.options.cache->flush();
  run.ledger.stop_on_failure();
}

/// A shard's part in `meet`: its share of each pass's samples, and its share of the jobs. Both go
/// to the run's folder, where `meet` then finds everything.
void divide(Run& run, const Demands& demands) {
  if (demands.empty()) return;
  const Shard& shard = *run.options.shard;
  const Demands earlier = prerequisites(run, demands);
  divide(run, earlier);

  Writer key;
  for (const auto& [asked, demand] : demands) {
    key(fit_key(run, asked.first, asked.second));
    for (const Trial* trial : demand.trials) key(answers_key(run, *trial));
  }
  const auto share = [&](const std::string& phase, const std::function<void()>& work) {
    shard.share(phase, hash_bytes(key.bytes), [&] {
      work();
      if (const std::string trouble = run.options.cache->trouble(); !trouble.empty())
        throw Error(trouble);
      return std::string();
    });
    run.options.cache->refresh();
  };
  const std::vector<Job> jobs = jobs_for(run, demands);
  share(pass_title(run, jobs), [&] {
    meet(run, earlier);
    std::vector<Want> tables = tables_of(run, jobs);
    for (Want& table : tables)
      std::erase_if(table.samples, [&](std::uint32_t i) { return !shard.owns(i); });
    pass(run, pass_title(run, jobs), tables, [](std::size_t, std::uint32_t, const Result&) {});
  });
  share("Fitting", [&] {
    Demands own;
    for (std::size_t i = shard.index; i < jobs.size(); i += shard.count) {
      for (const Job::Sibling& sibling : jobs[i].siblings)
        own.insert(*demands.find({sibling.learning, jobs[i].set}));
    }
    meet(run, std::move(own));
  });
}

/// For trials that end in something other than a learner to be fitted, such as a saved model.
void answer_by_pass(Run& run, const std::vector<Trial*>& trials) {
  std::vector<Want> wants;
  for (Trial* trial : trials) {
    wants.push_back({run.add_step(trial->node, trial->train), run.sets[trial->test].members});
    trial->answers.classes = run.fit_of(run.plan.learner_of(trial->node), trial->train)->classes;
  }
  std::mutex mutex;
  pass(run, "Predicting", wants, [&](std::size_t want, std::uint32_t sample, const Result& result) {
    const Members& members = wants[want].samples;
    const auto position = std::ranges::lower_bound(members, sample) - members.begin();
    const std::scoped_lock lock(mutex);
    trials[want]->answers.count(result);
    for (const Item& item : result.items)
      trials[want]->answers.add(position, item.suffix, item.value);
  });
  for (Trial* trial : trials)
    std::ranges::stable_sort(trial->answers.answers, {}, &Answer::position);
}

void tell_notes(Run& run) {
  for (const auto& [key, fit] : run.fits) {
    for (const std::string& note : fit.notes) run.ledger.note(note);
  }
}

}  // namespace

void fit(Run& run, const std::vector<int>& nodes, int set) {
  Demands demands;
  for (const int node : nodes) demand_states(run, node, set, demands);
  meet(run, std::move(demands));
  tell_notes(run);
}

void answer(Run& run, std::vector<Trial>& trials) {
  Demands demands;
  std::vector<Trial*> by_pass;
  for (Trial& trial : trials) {
    const Node& node = run.plan.nodes[trial.node];
    if (node.type().shape == Shape::learner && node.learning != none) {
      demands[{node.learning, trial.train}].trials.push_back(&trial);
    } else {
      demand_states(run, trial.node, trial.train, demands);
      by_pass.push_back(&trial);
    }
  }
  if (run.options.shard) divide(run, demands);
  meet(run, std::move(demands));
  answer_by_pass(run, by_pass);
  tell_notes(run);
  for (const Trial& trial : trials) {
    for (const std::string& note : trial.answers.notes) run.ledger.note(note);
  }
}

}  // namespace descry
