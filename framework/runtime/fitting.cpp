#include "runtime/fitting.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include <tbb/parallel_pipeline.h>

#include <descry/random.hpp>

namespace descry {
namespace {

/// A codebook's rows come from at most this many samples.
constexpr std::size_t most_codebook_samples = 2048;

/// What is asked of learners, by learning and training set.
struct Demand {
  bool keeps_state = false;
  std::vector<Trial*> trials;
};
using Demands = std::map<std::pair<int, int>, Demand>;

void demand_states(const Run& run, int node, int set, Demands& demands) {
  for (const int learning : run.plan.nodes[node].learnings)
    demands[{learning, set}].keeps_state = true;
}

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

/// A learner that wants only so many rows gets a few from each of many samples. The quota is a
/// power of two, so that training sets of about one size share their table.
Want training_rows(Run& run, const Learning& learning, int set) {
  const Members& members = run.sets[set].members;
  const std::size_t wanted = learning.stage.rows_wanted();
  if (wanted == 0) return {run.add_step(learning.input, set), members};
  const bool can_thin = learning.stage.type().inputs.front().type->thinned != nullptr;
  Members samples =
      Random(learning.seed).choose(can_thin ? most_codebook_samples : wanted, members.size());
  for (std::uint32_t& sample : samples) sample = members[sample];
  const std::size_t quota =
      can_thin ? std::bit_ceil((wanted + samples.size() - 1) / samples.size()) : 0;
  return {run.add_step(learning.input, set, quota), std::move(samples)};
}

std::vector<Job> jobs_for(Run& run, const Demands& demands) {
  std::vector<Job> jobs;
  std::map<std::tuple<const StageType*, int, std::size_t, std::uint64_t, int, int>, std::size_t>
      job_of;
  for (const auto& [key, demand] : demands) {
    const auto [index, set] = key;
    const Learning& learning = run.plan.learnings[index];
    const StageType& type = learning.stage.type();
    const auto [known, is_new] =
        job_of.try_emplace({&type, learning.input, learning.stage.rows_wanted(), learning.seed, set,
                            type.shares_work ? none : index},
                           jobs.size());
    if (is_new) jobs.push_back({.set = set, .rows = training_rows(run, learning, set)});
    jobs[known->second].siblings.push_back(
        {index, demand.keeps_state ? &run.fits[key] : nullptr, demand.trials});
  }
  return jobs;
}

/// One pass fills the tables of all the jobs.
void fill_tables(Run& run, const std::vector<Job>& jobs) {
  std::map<int, std::vector<bool>> needed;
  const auto need = [&](int step, const Members& samples) {
    std::vector<bool>& marks = needed.try_emplace(step, run.data.samples.size()).first->second;
    for (const std::uint32_t sample : samples) marks[sample] = true;
  };
  bool encodes = false;
  for (const Job& job : jobs) {
    need(job.rows.step, job.rows.samples);
    encodes = encodes || run.steps[job.rows.step].set != none;
    for (const Job::Sibling& sibling : job.siblings) {
      for (const Trial* trial : sibling.trials) {
        need(run.add_step(run.plan.nodes[trial->node].inputs.front(), job.set),
             run.sets[trial->test].members);
      }
    }
  }
  std::vector<Want> wants;
  for (const auto& [step, marks] : needed) {
    Want& want = wants.emplace_back(Want{step});
    for (std::uint32_t sample = 0; sample < marks.size(); ++sample) {
      if (marks[sample] && run.held_size(step, sample) == 0) want.samples.push_back(sample);
    }
  }
  pass(run, encodes ? "Encoding" : "Describing", wants,
       [&](std::size_t want, std::uint32_t sample, const Result& result) {
         run.hold(wants[want].step, sample, result);
       });
}

/// A guess at a job's memory: its rows, a copy or two, and a kernel matrix up to the size at which
/// learners approximate.
std::size_t memory_of(const Run& run, const Job& job) {
  constexpr std::size_t largest_kernel = 1'500'000'000;
  std::size_t bytes = 0;
  for (const std::uint32_t sample : job.rows.samples) bytes += run.held_size(job.rows.step, sample);
  const std::size_t count = job.rows.samples.size();
  return 3 * bytes + std::min(16 * count * count, largest_kernel) + 1;
}

void run_jobs(Run& run, const std::vector<Job>& jobs) {
  std::size_t largest = 1, fit_count = 0;
  for (const Job& job : jobs) {
    largest = std::max(largest, memory_of(run, job));
    fit_count += job.siblings.size();
  }
  const std::size_t side_by_side =
      std::clamp<std::size_t>(run.options.memory / 4 * 3 / largest, 1, jobs.size());
  const Phase phase(run.options.progress,
                    "Fitting " + run.plan.learnings[jobs[0].siblings[0].learning].id, fit_count,
                    "fits");
  std::vector<char> was_complete(jobs.size(), 1);
  std::size_t next = 0;
  const auto take = [&](tbb::flow_control& control) {
    if (next == jobs.size() || run.ledger.should_stop()) control.stop();
    return next++;
  };
  const auto work = [&](std::size_t i) {
    was_complete[i] = jobs[i].run(run) ? 1 : 0;
    phase.advance(jobs[i].siblings.size());
  };
  tbb::parallel_pipeline(
      side_by_side, tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take) &
                        tbb::make_filter<std::size_t, void>(tbb::filter_mode::parallel, work));
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (was_complete[i] == 0) run.sets[jobs[i].set].is_incomplete = true;
  }
}

/// Meets first the demands that these depend on, such as the codebooks below classifiers.
void meet(Run& run, Demands demands) {
  drop_what_is_known(run, demands);
  if (demands.empty()) return;
  Demands earlier;
  for (const auto& [key, demand] : demands) {
    demand_states(run, run.plan.learnings[key.first].input, key.second, earlier);
    for (const Trial* trial : demand.trials) {
      demand_states(run, run.plan.nodes[trial->node].inputs.front(), key.second, earlier);
    }
  }
  meet(run, std::move(earlier));
  drop_what_is_known(run, demands);
  if (demands.empty()) return;

  const std::vector<Job> jobs = jobs_for(run, demands);
  fill_tables(run, jobs);
  run_jobs(run, jobs);
  if (run.options.cache) run.options.cache->flush();
  run.ledger.stop_on_failure();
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
  meet(run, std::move(demands));
  answer_by_pass(run, by_pass);
  tell_notes(run);
  for (const Trial& trial : trials) {
    for (const std::string& note : trial.answers.notes) run.ledger.note(note);
  }
}

}  // namespace descry
