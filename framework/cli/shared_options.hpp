#pragma once

#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"

namespace descry {

using Command = void (*)(const Arguments&);

/// The options that several commands take.
class SharedOptions {
 public:
  CLI::App app{"Describes and classifies 3-D point clouds.", "descry"};
  Arguments arguments;
  Command chosen = nullptr;

 protected:
  CLI::App& add(const char* name, Command command, const char* summary) {
    return add_to(app, name, command, summary);
  }

  CLI::App& add_to(CLI::App& parent, const char* name, Command command, const char* summary) {
    CLI::App& sub = *parent.add_subcommand(name, summary);
    sub.callback([this, command] { chosen = command; });
    const char* common = Usage::common_group;
    sub.add_flag("--json", arguments.json, "Print one JSON object")->group(common);
    repeatable(sub.add_option("--plugin-path", arguments.plugin_paths,
                              "Load this plugin, or those in this folder"))
        ->type_name("PATH")
        ->group(common);
    sub.add_option("--threads", arguments.threads,
                   "Use at most this many threads; all cores by default")
        ->check(CLI::Range(1, 4096).description(""))
        ->group(common);
    sub.add_option("--seed", arguments.seed, "The seed of everything random; 0 by default")
        ->check([](const std::string& text) {
          return std::string(text.starts_with('-') ? "it must not be negative" : "");
        })
        ->group(common);
    sub.add_flag("--no-cache", arguments.no_cache, "Neither read nor write the cache")
        ->group(common);
    return sub;
  }

  static CLI::Option* repeatable(CLI::Option* option) { return option->allow_extra_args(false); }

  void takes_sets(CLI::App& command) {
    repeatable(command.add_option("--set", arguments.request.sets,
                                  "Override a parameter or a stage, as in words.size=50"))
        ->type_name("KEY=VALUE");
  }

  void takes_pipelines(CLI::App& command, int count) {
    CLI::Option* option = command
                              .add_option("PIPELINE", arguments.request.pipelines,
                                          "A file, a shipped name, or a model")
                              ->required();
    if (count > 0) option->expected(count);
    takes_sets(command);
    repeatable(command.add_option("--only", arguments.request.only, "Keep only this variant"))
        ->type_name("NAME");
  }

  void takes_data(CLI::App& command, bool with_test_data) {
    command
        .add_option("--data", arguments.request.data,
                    "A folder, a manifest, one file, or `synthetic`")
        ->type_name("PATH");
    if (!with_test_data) return;
    command
        .add_option("--test-data", arguments.request.test_data, "Train on --data, and test on this")
        ->type_name("PATH");
  }

  void takes_results_folder(CLI::App& command) {
    command.add_option("-o,--out", arguments.out, "Write the report and the results here")
        ->type_name("DIR");
    command.add_flag("--force", arguments.force, "Replace the results that are there");
  }

  void spreads_over_machines(CLI::App& command) {
    CLI::Option* shard =
        command.add_option("--shard", arguments.shard, "Do one of N shares of the work, in --out")
            ->type_name("K/N")
            ->needs("--out");
    CLI::Option* slurm =
        command
            .add_option("--slurm", arguments.slurm_tasks, "Submit the work to Slurm, in N shares")
            ->type_name("N")
            ->check(CLI::Range(1, 10'000).description(""))
            ->needs("--out")
            ->excludes(shard);
    repeatable(command.add_option("--sbatch", arguments.sbatch_options,
                                  "Pass this option on, as in --sbatch=--time=60"))
        ->type_name("OPTION")
        ->needs(slurm);
  }

  void takes_view(CLI::App& command) {
    command
        .add_option("--view", arguments.view,
                    "Look from: camera, front, side, top, oblique, or PAN,TILT in degrees")
        ->type_name("VIEW");
  }

  void runs_stages(CLI::App& command) {
    command.add_flag("--keep-going", arguments.keep_going, "Record a failing sample, and go on");
    command.add_flag("-q,--quiet", arguments.quiet, "Show no progress");
    command
        .add_option("--memory", arguments.memory,
                    "Keep tables and fits within about this; 4 GB by default")
        ->type_name("SIZE");
    command
        .add_option("--instruction-set", arguments.instruction_set,
                    "Run kernels with this one, such as AVX2")
        ->type_name("NAME");
  }
};

}  // namespace descry
