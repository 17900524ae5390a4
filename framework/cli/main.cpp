#include <optional>

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>

#include <descry/instruction_set.hpp>
#include <descry/text.hpp>

#include "cli/cluster.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/signals.hpp"

namespace descry {
namespace {

using Command = void (*)(const Arguments&);

/// Declares the commands and their options.
class CommandLine {
 public:
  CommandLine() {
    app.set_version_flag("--version", "descry " DESCRY_VERSION);
    app.footer("Start with `descry demo`. `descry COMMAND --help` lists a command's options.");
    app.require_subcommand(0, 1);
    declare_inspections();
    declare_runs();
    declare_models();
    declare_drawings();
    declare_plugins();
    declare_aids();
  }

  CLI::App app{"Describes and classifies 3-D point clouds.", "descry"};
  Arguments arguments;
  Command chosen = nullptr;

 private:
  void declare_inspections() {
    CLI::App& info = add("info", commands::info, "Say what a file, a data folder or a model holds");
    info.add_option("PATH", arguments.request.data, "A cloud, mesh, folder, manifest or model")
        ->required();
    takes_sets(info);

    CLI::App& check =
        add("check", commands::check, "Check a pipeline or study, and say how large it is");
    takes_pipelines(check, -1);
    takes_data(check, true);
    repeatable(
        check.add_option("--save", arguments.saved_stages, "Check it as `run --save STAGE` would"));

    CLI::App& graph = add("graph", commands::graph, "Print the graph of a pipeline or study");
    takes_pipelines(graph, -1);
    graph.add_option("--format", arguments.format, "How to write it")
        ->transform(CLI::IsMember({"text", "dot", "mermaid"}, CLI::ignore_case));

    CLI::App& stages =
        add("stages", commands::stages, "List the stages, or show one's ports and parameters");
    stages.add_option("NAME", arguments.name, "A stage");
    stages.add_option("--format", arguments.format, "Markdown gives the whole reference")
        ->transform(CLI::IsMember({"text", "markdown"}, CLI::ignore_case));
    add("pipelines", commands::pipelines, "List the shipped pipelines and studies, or print one")
        .add_option("NAME", arguments.name, "A pipeline");
    add("cache", commands::cache, "Show or clear the cache")
        .add_flag("--clear", arguments.clear, "Remove all that it holds");
  }

  void declare_runs() {
    CLI::App& demo = add("demo", commands::demo, "Compare descriptors on the built-in data");
    takes_sets(demo);
    takes_results_folder(demo);
    runs_stages(demo);

    CLI::App& run = add("run", commands::run, "Run a pipeline, and save what its stages give");
    takes_pipelines(run, 1);
    takes_data(run, false);
    repeatable(
        run.add_option("--save", arguments.saved_stages, "A stage to save; the last by default"))
        ->delimiter(',');
    run.add_option("-o,--out", arguments.out,
                   "Write DIR/STAGE/<sample id>.npy, or a format that suits")
        ->type_name("DIR");
    runs_stages(run);

    CLI::App& evaluate =
        add("evaluate", commands::evaluate, "Score one pipeline, or a saved model");
    CLI::App& compare =
        add("compare", commands::compare, "Score several pipelines, or a study's variants");
    for (CLI::App* command : {&evaluate, &compare}) {
      takes_pipelines(*command, command == &compare ? -1 : 1);
      takes_data(*command, true);
      takes_results_folder(*command);
      runs_stages(*command);
      spreads_over_machines(*command);
    }
  }

  void declare_models() {
    CLI::App& train =
        add("train", commands::train, "Fit a pipeline, and write it as one model file");
    takes_pipelines(train, 1);
    takes_data(train, false);
    train.add_option("-o,--out", arguments.out, "The model file to write")
        ->type_name("MODEL")
        ->required();
    runs_stages(train);

    CLI::App& predict = add("predict", commands::predict, "Label objects with a trained model");
    predict.add_option("MODEL", arguments.request.model, "A file from `descry train`")->required();
    predict.add_option("PATH", arguments.paths, "Files, folders or manifests")->required();
    predict.add_flag("--scene", arguments.scene, "First find the objects in a table scene");
    predict.add_option("--scene-pipeline", arguments.scene_pipeline,
                       "Find them with this pipeline instead of `scene`");
    predict.add_option("--find", arguments.find, "Say whether each object is of this class")
        ->type_name("CLASS");
    predict.add_flag("--unknown", arguments.unknown,
                     "Answer \"unknown\" for an object unlike any class");
    predict.add_option("--picture", arguments.picture, "Draw the labelled objects, as PNG or SVG")
        ->type_name("FILE");
    predict
        .add_option("--labelled-cloud", arguments.labelled_cloud,
                    "Write the points with their objects and labels, as PLY or PCD")
        ->type_name("FILE");
    takes_view(predict);
    takes_sets(predict);
    runs_stages(predict);
  }

  void declare_drawings() {
    CLI::App& report = add("report", commands::report, "Draw saved results again");
    report.add_option("RESULTS", arguments.results, "A results.json, or its folder")->required();
    report.add_option("--study", arguments.name, "Take `report:` from this file instead")
        ->type_name("FILE");
    takes_results_folder(report);

    CLI::App& show = add("show", commands::show, "Draw one stage's result for one sample");
    takes_pipelines(show, 1);
    takes_data(show, false);
    repeatable(show.add_option("--stage", arguments.saved_stages,
                               "A stage to draw; by default the last that needs no training"))
        ->delimiter(',');
    show.add_option("--sample", arguments.name, "Which sample of the data; the first by default")
        ->type_name("ID");
    show.add_option("-o,--out", arguments.picture, "The picture to write, as PNG or SVG")
        ->type_name("PICTURE")
        ->required();
    takes_view(show);
    runs_stages(show);
  }

  void declare_plugins() {
    CLI::App& plugin = *app.add_subcommand("plugin", "Start a plugin, or check one");
    plugin.require_subcommand(1);
    CLI::App& make = add_to(plugin, "new", commands::plugin_new,
                            "Make a project with a stage, its test and a study");
    make.add_option("NAME", arguments.name, "The new folder, which also names the stage")
        ->required();
    make.add_option("--kind", arguments.kind,
                    "source, filter, aligner, keypoints, global-descriptor (the default), "
                    "local-descriptor, codebook, classifier or value-type")
        ->type_name("KIND");

    CLI::App& test = add_to(plugin, "test", commands::plugin_test,
                            "Try a plugin's stages on ordinary and degenerate clouds");
    test.add_option("LIBRARY", arguments.name, "The plugin's file")->required();
    test.add_option("--data", arguments.request.data, "Use these samples, not the built-in ones")
        ->type_name("PATH");
    repeatable(test.add_option("--set", arguments.request.sets, "Set a parameter of a stage"))
        ->type_name("STAGE.KEY=VALUE");
    repeatable(test.add_option("--only", arguments.request.only, "Try only this stage"))
        ->type_name("STAGE");
    test.add_option("--timeout", arguments.timeout, "How long one call may take; 60 by default")
        ->check(CLI::Range(1, 86400).description(""))
        ->type_name("SECONDS");
  }

  void declare_aids() {
    add("schema", commands::schema, "Print a JSON Schema of pipelines, for editors");
    add("completion", commands::completion, "Print the completion script for bash");
    add("manual", commands::manual, "Print the manual page, as roff");
  }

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
        ->check(CLI::NonNegativeNumber.description(""))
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

Usage usage_of(const CLI::App& app, const std::string& name) {
  Usage usage{name, app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    Usage::Option& described = usage.options.emplace_back(
        Usage::Option{.value = option->get_expected_min() > 0 ? option->get_type_name() : "",
                      .help = option->get_description(),
                      .is_required = option->get_required(),
                      .is_common = option->get_group() == Usage::common_group});
    for (const std::string& each : option->get_snames()) described.names.push_back("-" + each);
    for (const std::string& each : option->get_lnames()) described.names.push_back("--" + each);
    if (described.names.empty()) described.value = option->get_name();
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    usage.commands.push_back(usage_of(*command, name + " " + command->get_name()));
  }
  return usage;
}

/// The command that the words name. Of a wrong one, CLI11 would only say that it was not expected.
const Usage& command_named(const Usage& usage, std::span<const std::string> words) {
  if (usage.commands.empty() || words.empty() || words[0].starts_with('-')) return usage;
  std::vector<std::string> names;
  for (const Usage& command : usage.commands) {
    if (command.last_word() == words[0]) return command_named(command, words.subspan(1));
    names.push_back(command.last_word());
  }
  throw UsageError("there is no command \"" + words[0] + "\"" + suggestion(words[0], names));
}

std::string explained(const CLI::App& app, const Usage& command, const CLI::ParseError& error) {
  std::vector<std::string> options;
  for (const Usage::Option& option : command.options) {
    if (!option.names.empty()) options.push_back(option.names.back());
  }
  for (const std::string& extra : app.remaining(true)) {
    if (!extra.starts_with("--")) continue;
    const std::string name = extra.substr(0, extra.find('='));
    return "`" + command.name + "` has no option " + name + suggestion(name, options);
  }
  return error.what() + ("; see `" + command.name + " --help`");
}

int run_command(int argc, char** argv) {
  CommandLine line;
  line.arguments.words.assign(argv + 1, argv + argc);
  line.arguments.usage = usage_of(line.app, "descry");
  const Usage& command = command_named(line.arguments.usage, line.arguments.words);
  try {
    line.app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return line.app.exit(error);
    throw UsageError(explained(line.app, command, error));
  }
  if (!line.chosen) throw UsageError(line.app.help());

  const Arguments& arguments = line.arguments;
  std::optional<tbb::global_control> thread_limit;
  if (arguments.threads > 0)
    thread_limit.emplace(tbb::global_control::max_allowed_parallelism, arguments.threads);
  if (!arguments.instruction_set.empty()) use_instruction_set(arguments.instruction_set);
  (!arguments.shard.empty()    ? run_shard
   : arguments.slurm_tasks > 0 ? submit_to_slurm
                               : line.chosen)(arguments);
  return 0;
}

}  // namespace
}  // namespace descry

int main(int argc, char** argv) try {
  descry::handle_signals();
  return descry::run_command(argc, argv);
} catch (const descry::UsageError& error) {
  descry::tell(error.what());
  return 2;
} catch (const std::exception& error) {
  descry::tell(error.what());
  return 1;
}
