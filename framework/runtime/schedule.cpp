#include "runtime/schedule.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include <fmt/core.h>
#include <tbb/parallel_pipeline.h>

#include <descry/random.hpp>

#include "store/bytes.hpp"

namespace descry {
namespace {

/// A codebook's rows come from at most this many samples.
constexpr std::size_t most_codebook_samples = 2048;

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

/// A guess at a job's memory: its rows, a copy or two, and a kernel matrix up to the size at which
/// learners approximate.
std::size_t memory_of(const Run& run, const Job& job) {
  constexpr std::size_t largest_kernel = 1'500'000'000;
  std::size_t bytes = 0;
  for (const std::uint32_t sample : job.rows.samples) bytes += run.held_size(job.rows.step, sample);
  const std::size_t count = job.rows.samples.size();
  return 3 * bytes + std::min(16 * count * count, largest_kernel) + 1;
}

void check_rows_fit(const Run& run, const Job& job, std::size_t row_bytes) {
  const std::size_t count = job.rows.samples.size();
  require_memory(
      static_cast<double>(count * row_bytes), run.options.memory,
      fmt::format("stage \"{}\" learns from {} samples of {} bytes",
                  run.plan.learnings[job.siblings.front().learning].id, count, row_bytes),
      "make the descriptor shorter");
}

}  // namespace

std::vector<Job> jobs_for(Run& run, const Demands& demands) {
  std::vector<Job> jobs;
  std::map<std::uint64_t, std::size_t> job_of;
  for (const auto& [key, demand] : demands) {
    const auto [index, set] = key;
    const Learning& learning = run.plan.learnings[index];
    const StageType& type = learning.stage.type();
    const std::uint64_t kinship = digest(type.name, learning.input, learning.stage.rows_wanted(),
                                         learning.seed, set, type.shares_work ? none : index);
    const auto [known, is_new] = job_of.try_emplace(kinship, jobs.size());
    if (is_new) jobs.push_back({.set = set, .rows = training_rows(run, learning, set)});
    jobs[known->second].siblings.push_back({index, demand.keeps_state, demand.trials});
  }
  return jobs;
}

std::vector<Want> tables_of(Run& run, const std::vector<Job>& jobs) {
  std::map<int, std::vector<bool>> needed;
  const auto need = [&](int step, const Members& samples) {
    std::vector<bool>& marks = needed.try_emplace(step, run.data.samples.size()).first->second;
    for (const std::uint32_t sample : samples) marks[sample] = true;
  };
  for (const Job& job : jobs) {
    need(job.rows.step, job.rows.samples);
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
  return wants;
}

void fill_tables(Run& run, const std::string& title, const std::vector<Job>& jobs) {
  constexpr std::size_t enough_to_judge = 100;
  const std::vector<Want> tables = tables_of(run, jobs);
  std::vector<std::atomic<std::size_t>> rows(tables.size()), bytes(tables.size());
  pass(run, title, tables, [&](std::size_t table, std::uint32_t sample, const Result& result) {
    const int step = tables[table].step;
    run.hold(step, sample, result);
    bytes[table] += run.held_size(step, sample);
    if (++rows[table] != enough_to_judge) return;
    for (const Job& job : jobs) {
      if (job.rows.step == step) check_rows_fit(run, job, bytes[table] / enough_to_judge);
    }
  });
}

void run_jobs(Run& run, const std::vector<Job>& jobs) {
  std::size_t largest = 1, fit_count = 0;
  for (const Job& job : jobs) {
    largest = std::max(largest, memory_of(run, job));
    fit_count += job.siblings.size();
    for (const Job::Sibling& sibling : job.siblings) {
      if (sibling.keeps_state) run.fits.try_emplace({sibling.learning, job.set});
    }
  }
  const std::size_t side_by_side =
      std::clamp<std::size_t>(run.options.memory / 8 * 5 / largest, 1, jobs.size());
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

}  // namespace descry
