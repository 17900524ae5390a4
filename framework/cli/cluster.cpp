#include "cli/cluster.hpp"

#include <algorithm>
#include <cstdio>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

#include "cli/console.hpp"
#include "cli/session.hpp"
#include "evaluation/evaluate.hpp"
#include "store/bytes.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

constexpr double most_shards = 10'000;

Shard read_shard(const Arguments& arguments) {
  const std::string_view text = arguments.shard;
  const std::size_t slash = text.find('/');
  const double number = to_number(text.substr(0, slash)).value_or(0);
  const double count =
      slash == std::string_view::npos ? 0 : to_number(text.substr(slash + 1)).value_or(0);
  if (number >= 1 && number <= count && count <= most_shards &&
      text.find('.') == std::string_view::npos) {
    return {RunFolder(run_folder(arguments)), static_cast<std::size_t>(number) - 1,
            static_cast<std::size_t>(count)};
  }
  throw UsageError(fmt::format("--shard takes K/N with K from 1 to N, as in 2/8, and not \"{}\"",
                               arguments.shard));
}

/// Each round of all shards finishes at least one phase: the fingerprints, then a pass and the jobs
/// for each learner along a path, twice under `tune`.
std::size_t round_count(const Experiment& experiment, const Plan& plan) {
  std::vector<std::size_t> depths;
  for (const Learning& learning : plan.learnings) {
    std::size_t depth = 1;
    for (const int earlier : plan.nodes[learning.input].learnings)
      depth = std::max(depth, depths[earlier] + 1);
    depths.push_back(depth);
  }
  const bool tunes =
      std::ranges::any_of(experiment.wirings, [](const auto& each) { return each.size() > 1; });
  return 1 + (tunes ? 4 : 2) * (depths.empty() ? 0 : std::ranges::max(depths));
}

std::string shell_words(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  quoted.reserve(words.size());
  for (const std::string& word : words)
    quoted.push_back("'" + boost::replace_all_copy(word, "'", R"('\'')") + "'");
  return joined(quoted, " ");
}

/// The user's own command, less what asks for Slurm.
std::string job_script(const Arguments& arguments) {
  std::vector<std::string> words{fs::read_symlink("/proc/self/exe")};
  for (auto word = arguments.words.begin(); word != arguments.words.end(); ++word) {
    if (*word == "--slurm" || *word == "--sbatch") {
      ++word;
    } else if (!word->starts_with("--slurm=") && !word->starts_with("--sbatch=")) {
      words.push_back(*word);
    }
  }
  return fmt::format(
      "#!/bin/sh\ncd {} || exit\nexec {} {}${{SLURM_ARRAY_TASK_ID:+--shard "
      "\"$SLURM_ARRAY_TASK_ID/{}\"}}\n",
      shell_words({fs::current_path()}), shell_words(words),
      arguments.threads > 0 ? "" : "--threads \"${SLURM_CPUS_ON_NODE:-1}\" ",
      arguments.slurm_tasks);
}

/// Gives the job's number.
std::string submit(const std::vector<std::string>& words) {
  std::FILE* output = popen(("sbatch --parsable " + shell_words(words)).c_str(), "r");
  unsigned long job = 0;
  const bool has_number = output && std::fscanf(output, "%lu", &job) == 1;
  if (!output || pclose(output) != 0 || !has_number) {
    throw Error("sbatch did not take the job; with another scheduler, use --shard K/N");
  }
  return std::to_string(job);
}

}  // namespace

void run_shard(const Arguments& arguments) {
  const Shard shard = read_shard(arguments);
  Registry registry = load_registry(arguments);
  const Experiment experiment(arguments.request, registry);
  shard.folder.pin_instruction_set();
  Session session(arguments);
  session.options.shard = &shard;

  Json state{{"shard", arguments.shard}, {"finished", true}};
  std::string text = "All shards are done. The same command without --shard writes the results.\n";
  try {
    const Evaluation evaluation(experiment, session.options);
  } catch (const Shard::Paused& pause) {
    state.update({{"finished", false}, {"phase", pause.phase}, {"waiting_for", pause.unfinished}});
    text = fmt::format(
        "Shard {} has done its share of \"{}\", which {} yet to finish. Start it again after "
        "that.\n",
        arguments.shard, pause.phase,
        counted(pause.unfinished, "other shard has", "other shards have"));
  }
  arguments.json ? print_json(state) : print(text);
}

void submit_to_slurm(const Arguments& arguments) {
  // Every mistake that can be seen from here is, before anything waits in a queue.
  Registry registry = load_registry(arguments);
  const Experiment experiment(arguments.request, registry);
  const PlannedExperiment planned(experiment, arguments.seed);
  const std::size_t memory = parse_bytes(arguments.memory, "--memory");
  data_to_score(experiment, planned, memory);
  const std::size_t rounds = round_count(experiment, planned.plan);

  const fs::path folder = fs::absolute(run_folder(arguments));
  RunFolder(folder).pin_instruction_set();
  write_file(folder / "job.sh", job_script(arguments));
  fs::create_directories(folder / "logs");
  const std::string logs = boost::replace_all_copy((folder / "logs").string(), "%", "%%");

  // A spare round lets a shard make up for a lost task; the last job does whatever is still left.
  std::vector<std::string> jobs;
  for (std::size_t round = 0; round < rounds + 2; ++round) {
    std::vector<std::string> words{"--job-name=descry", fmt::format("--output={}/%j.txt", logs),
                                   fmt::format("--mem={}M", memory / 1'000'000 + 500)};
    std::ranges::copy(arguments.sbatch_options, std::back_inserter(words));
    if (round <= rounds) words.push_back(fmt::format("--array=1-{}", arguments.slurm_tasks));
    if (round > 0) words.push_back("--dependency=afterany:" + jobs.back());
    words.push_back(folder / "job.sh");
    try {
      jobs.push_back(submit(words));
    } catch (const Error&) {
      if (!jobs.empty()) tell("These jobs are already queued: " + joined(jobs, " "));
      throw;
    }
  }
  if (arguments.json) return print_json({{"jobs", jobs}, {"logs", (folder / "logs").string()}});
  print(printable(
      fmt::format("Submitted {} of {}, then job {}, which writes the results to {}.\nLogs: {}\nTo "
                  "stop: scancel {}\n",
                  counted(rounds + 1, "array"), counted(arguments.slurm_tasks, "task"), jobs.back(),
                  arguments.out, (folder / "logs").string(), joined(jobs, " ")),
      true));
}

}  // namespace descry
