#include "runtime/job.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/parallel.hpp>

#include "runtime/examination.hpp"
#include "runtime/guard.hpp"

namespace descry {
namespace {

/// A job's training rows, read from their table.
struct Rows {
  std::vector<Value> values;
  std::vector<std::string> classes;
  Supervision supervision;
  PositionsByContent by_content;
  bool is_complete = true;
  std::string failure;
};

std::string uneven_lengths(const Run& run, const std::vector<Value>& values,
                           const Members& owners) {
  const auto* first = values.front().get_if<Vector>();
  for (std::size_t i = 0; first && i < values.size(); ++i) {
    const std::size_t length = values[i].as<Vector>().values.size();
    if (length == first->values.size()) continue;
    return fmt::format("its vectors must have one length, but \"{}\" has {} values and \"{}\" {}",
                       run.data.samples[owners[0]].id, first->values.size(),
                       run.data.samples[owners[i]].id, length);
  }
  return {};
}

Rows read_rows(Run& run, const Job& job) {
  Rows rows;
  Members owners;
  const Members& members = run.sets[job.set].members;
  std::vector<Result> results(job.rows.samples.size());
  parallel_blocks(results.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      results[i] = run.recall(job.rows.step, job.rows.samples[i]).value();
      results[i].costs = std::vector<Cost>();  // They would outweigh a short row.
    }
  });
  for (std::size_t i = 0; const std::uint32_t sample : job.rows.samples) {
    Result& result = results[i++];
    rows.is_complete = rows.is_complete && !result.has_failure();
    for (Item& item : result.items) {
      if (!item.value) continue;
      rows.values.push_back(std::move(item.value));
      owners.push_back(sample);
      rows.by_content.emplace(result.content,
                              std::ranges::lower_bound(members, sample) - members.begin());
    }
  }
  rows.failure = owners.empty() ? "every training sample failed or was skipped before it"
                                : uneven_lengths(run, rows.values, owners);
  rows.classes = run.data.classes(owners);

  const std::vector<int> group_of = run.data.groups(members);
  std::vector<int> labels, groups;
  for (const std::uint32_t owner : owners) {
    labels.push_back(class_index(rows.classes, run.data.samples[owner].label));
    groups.push_back(group_of[std::ranges::lower_bound(members, owner) - members.begin()]);
  }
  rows.supervision =
      supervise(std::move(labels), groups, std::vector<int>(owners.begin(), owners.end()),
                run.plan.learnings[job.siblings.front().learning].seed);
  return rows;
}

std::vector<Fit> fit_together(Run& run, const Rows& rows, std::span<const Job::Sibling> siblings) {
  const Learning& first = run.plan.learnings[siblings.front().learning];
  std::vector<const void*> objects;
  for (const Job::Sibling& each : siblings)
    objects.push_back(run.plan.learnings[each.learning].stage.object());

  std::mutex mutex;
  std::set<std::string> notes;
  Supervision supervision = rows.supervision;
  supervision.note = [&](const std::string& note) {
    const std::scoped_lock lock(mutex);
    notes.insert(fmt::format("Stage \"{}\": {}", first.id, note));
  };
  const Stopwatch stopwatch;
  std::vector<Value> states;
  const std::string failure =
      !rows.failure.empty() ? rows.failure
                            : guarded({first.id.c_str(), first.stage.type().name.c_str()}, [&] {
                                states = first.stage.type().fit(objects, supervision, rows.values);
                                if (states.size() != objects.size())
                                  throw Error("it gave no state for some siblings");
                              });

  std::vector<Fit> fits;
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    if (!failure.empty() && siblings.size() > 1) {  // One sibling must not fail the others.
      fits.push_back(fit_together(run, rows, siblings.subspan(i, 1)).front());
      continue;
    }
    run.ledger.fitted(siblings[i].learning,
                      stopwatch.seconds() / static_cast<double>(siblings.size()));
    fits.push_back({failure.empty() ? states[i] : Value{},
                    rows.classes,
                    {notes.begin(), notes.end()},
                    failure});
    if (!failure.empty()) run.ledger.fail(run.data.samples.size(), {"", first.id, failure});
  }
  return fits;
}

}  // namespace

Cache::Key fit_key(const Run& run, int learning, int set) {
  const Learning& learner = run.plan.learnings[learning];
  return {run.shelf(digest(run.plan.nodes[learner.input].key, learner.stage.type().name)),
          digest(learner.key, run.sets[set].digest)};
}

Cache::Key answers_key(const Run& run, const Trial& trial) {
  const Node& node = run.plan.nodes[trial.node];
  const Cache::Key fit = fit_key(run, node.learning, trial.train);
  return {fit.shelf, digest(fit.entry, node.key, run.sets[trial.test].digest)};
}

bool Job::run(Run& run) const {
  const Rows table = read_rows(run, *this);
  const std::vector<Fit> fits = fit_together(run, table, siblings);
  const bool may_be_stored = table.is_complete || run.stores_failures();
  Cache* cache = may_be_stored ? run.cache_for(set) : nullptr;

  std::map<std::pair<int, int>, std::vector<Examinee>> by_table;
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    const Fit& fit = fits[i];
    if (siblings[i].keeps_state) run.fits.at({siblings[i].learning, set}) = fit;
    if (siblings[i].keeps_state && cache && fit.state) {
      cache->put(fit_key(run, siblings[i].learning, set),
                 to_bytes(fit.classes, fit.notes, fit.state.bytes()));
    }
    for (Trial* trial : siblings[i].trials) {
      const int step = run.add_step(run.plan.nodes[trial->node].inputs.front(), set);
      trial->answers = {.classes = fit.classes, .notes = fit.notes};
      by_table[{step, trial->test}].push_back({trial, fit.state});
    }
  }
  for (const auto& [input, examinees] : by_table)
    examine(run, examinees, input.first, table.by_content);

  for (const Sibling& sibling : siblings) {
    for (const Trial* trial : sibling.trials) {
      const auto failed = [](const Answer& answer) { return answer.best[0] < 0; };
      if (cache &&
          (run.stores_failures() || std::ranges::none_of(trial->answers.answers, failed))) {
        cache->put(answers_key(run, *trial), to_bytes(trial->answers));
      }
    }
  }
  return may_be_stored;
}

}  // namespace descry
