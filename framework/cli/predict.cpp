#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/features.hpp>
#include <descry/text.hpp>

#include "cli/cloud_facts.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/labelled.hpp"
#include "cli/session.hpp"
#include "evaluation/execution.hpp"
#include "pipeline/locate.hpp"
#include "report/results.hpp"

namespace descry {
namespace {

/// Samples of different paths may share an id; then each goes by its path too.
Data data_at(const Experiment& experiment, const std::vector<std::string>& paths) {
  std::vector<Stage> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back(experiment.source(path));
  Data data = Data::from(sources);
  std::set<std::string> ids;
  for (const Sample& sample : data.samples) ids.insert(sample.id);
  for (std::size_t i = 0; ids.size() < data.samples.size() && i < data.samples.size(); ++i) {
    const std::filesystem::path path = paths[data.source_of[i]];
    data.samples[i].id =
        (std::filesystem::is_directory(path) ? path : path.parent_path()) / data.samples[i].id;
  }
  return data;
}

Json prediction_facts(const Prediction& prediction, const std::vector<std::string>& classes,
                      const Arguments& arguments) {
  Json facts{
      {"label", arguments.unknown && prediction.unfamiliar ? "unknown" : classes[prediction.label]},
      {"probability", prediction.probabilities[prediction.label]},
      {"unfamiliar", prediction.unfamiliar}};
  if (!arguments.find.empty()) {
    const int sought = class_index(classes, arguments.find);
    facts["found"] = prediction.decisions.empty()
                         ? prediction.label == sought && !prediction.unfamiliar
                         : prediction.decisions[sought] > 0;
  }
  for (std::size_t i = 0; i < classes.size(); ++i)
    facts["probabilities"][classes[i]] = prediction.probabilities[i];
  return facts;
}

Json place_facts(const Cloud& cloud) {
  const Json facts = cloud_facts(cloud);
  return {{"points", facts["points"]},
          {"centroid", facts["centroid"]},
          {"box", {{"min", facts["min"]}, {"max", facts["max"]}}}};
}

std::string predictions_text(const Json& predictions, const Arguments& arguments, bool is_scene) {
  std::vector<std::vector<std::string>> rows{
      {"sample", "label", "probability", arguments.find.empty() ? "" : "is " + arguments.find}};
  if (is_scene) rows.front().insert(rows.front().end(), {"points", "centroid (m)", "box (m)"});
  for (const Json& each : predictions) {
    rows.push_back({each["sample"], each["label"], percent(each["probability"]),
                    !each.contains("found")     ? ""
                    : each["found"].get<bool>() ? "yes"
                                                : "no"});
    if (!is_scene) continue;
    const std::array<double, 3> centre = each["centroid"], low = each["box"]["min"],
                                high = each["box"]["max"];
    rows.back().insert(rows.back().end(),
                       {json_text(each["points"]),
                        fmt::format("{:6.3f} {:6.3f} {:6.3f}", centre[0], centre[1], centre[2]),
                        fmt::format("{:.3f} x {:.3f} x {:.3f}", high[0] - low[0], high[1] - low[1],
                                    high[2] - low[2])});
  }
  return table(rows, "llrlrll");
}

/// The stages to deliver: the last, in a scene the one that finds the objects, and for a picture
/// the one that gives the whole cloud.
std::vector<std::string> wanted_stages(const Wiring& wiring, bool is_scene, bool is_drawn) {
  std::vector<std::string> ids{wiring.stages.back().id};
  int whole = 0;
  for (const WiredStage& stage : wiring.stages) {
    if (!is_scene || stage.type().shape != Shape::splitter || stage.trained) continue;
    ids = {ids.front(), stage.id};
    whole = stage.inputs.front();
  }
  if (is_scene && ids.size() == 1)
    throw UsageError("the scene pipeline has no stage that splits a scene into objects");
  if (is_drawn) ids.push_back(wiring.stages[whole].id);
  return ids;
}

}  // namespace

void commands::predict(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  const bool is_scene = arguments.scene || !arguments.scene_pipeline.empty();
  Request request = arguments.request;
  request.pipelines = {!is_scene                          ? request.model
                       : arguments.scene_pipeline.empty() ? shipped_pipeline("scene")
                                                          : arguments.scene_pipeline};
  const Experiment experiment(request, registry);
  experiment.require_one_variant("predict");
  experiment.require_classifier();

  const Session session(arguments, false);
  const Data data = data_at(experiment, arguments.paths);
  std::vector<LabelledSample> drawn(check_labelled_files(arguments, data));
  Execution execution(experiment, data,
                      wanted_stages(experiment.wirings[0][0], is_scene, !drawn.empty()),
                      session.options);
  const std::vector<std::string>& classes = execution.classes(0);
  if (!arguments.find.empty() && class_index(classes, arguments.find) < 0) {
    throw UsageError(fmt::format("--find: the model has no class \"{}\"{}", arguments.find,
                                 suggestion(arguments.find, classes)));
  }

  // For each sample, its predictions and its objects' places, by suffix.
  std::vector<std::array<Json, 2>> answers(data.samples.size(), {Json::object(), Json::object()});
  execution.stream("Predicting",
                   [&](std::size_t stage, std::uint32_t sample, const Result& result) {
                     for (const Item& item : result.items) {
                       if (!item.value) continue;
                       if (stage == 0) {
                         answers[sample][0][item.suffix] =
                             prediction_facts(item.value.as<Prediction>(), classes, arguments);
                       } else if (stage == 1 && is_scene) {
                         answers[sample][1][item.suffix] = place_facts(item.value.as<Cloud>());
                         if (sample < drawn.size()) drawn[sample].objects[item.suffix] = item.value;
                       } else if (sample < drawn.size()) {
                         drawn[sample].whole = item.value;
                       }
                     }
                   });
  for (std::size_t sample = 0; sample < drawn.size(); ++sample) {
    drawn[sample].id = data.samples[sample].id;
    drawn[sample].answers = answers[sample][0];
  }
  write_labelled_files(arguments, drawn, classes, is_scene);

  Json summary = run_summary(execution.run(), experiment.notes);
  Json& predictions = summary["predictions"] = Json::array();
  for (std::size_t sample = 0; sample < answers.size(); ++sample) {
    const auto& [labels, places] = answers[sample];
    if (labels.empty() && summary["failed"].empty()) {
      summary["notes"].push_back(
          fmt::format("{} gave no object to label.", data.samples[sample].id));
    }
    for (const auto& [suffix, facts] : labels.items()) {
      Json& prediction =
          predictions.emplace_back(Json{{"sample", data.samples[sample].id + suffix}});
      prediction.update(facts);
      for (const auto& [object, place] : places.items()) {
        if ((suffix + '#').starts_with(object + '#')) prediction.update(place);
      }
    }
  }
  tell_trouble(summary);
  arguments.json ? print_json(summary)
                 : print(predictions_text(summary["predictions"], arguments, is_scene));
}

}  // namespace descry
