#pragma once

#include "cli/commands.hpp"
#include "cli/shared_options.hpp"

namespace descry {

/// Declares the commands and their options.
class CommandLine : public SharedOptions {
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
};

}  // namespace descry
