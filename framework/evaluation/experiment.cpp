#include "evaluation/experiment.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/features.hpp>

#include "pipeline/yaml.hpp"
#include "store/model.hpp"

namespace descry {
namespace {

bool reads_path(const StageType& type) {
  return std::ranges::count(type.parameters, "path", &Parameter::name) > 0;
}

/// A model reads files as `dataset` does, unless it was trained through another reader.
std::string reader_of(const Model& model, Registry& registry) {
  const std::string& use = model.stages.front().use;
  return registry.has(use) && reads_path(*registry.find(use).type) ? use : "dataset";
}

void note_reader_settings(const Model& model, const Study& study, std::vector<std::string>& notes) {
  if (model.stages.front().use != study.base.stages.front().use.text) return;
  for (const Setting& setting : parse_yaml({"", model.stages.front().parameters}).items) {
    const Override change{study.base.stages.front().id, setting.key};
    if (std::ranges::any_of(study.last, [&](const Override& set) { return set.hides(change); }))
      continue;
    notes.push_back(
        fmt::format("The model's training data was read with {0}: {1}. If these files need "
                    "that too, add --set '{2}.{0}={1}'.",
                    setting.key, setting.yaml(), change.stage));
  }
}

Study made_up_study(const std::string& name, const std::string& text) {
  Study study = read_study(parse_yaml({name, text}));
  study.name = std::filesystem::path(name).stem();
  return study;
}

/// `--data` is a path for the pipeline's source, or the name of a source such as `synthetic`.
void choose_source(Study& study, const std::string& data, Registry& registry) {
  StageSpec& source = study.base.stages.front();
  if (data.empty() || source.skipped) return;
  const StageType& type = *registry.find(source.use.text, source.use.place).type;
  const bool is_name = !std::filesystem::exists(data) && registry.has(data) &&
                       registry.find(data).type->shape == Shape::source;
  const std::string use = is_name ? data : reads_path(type) ? type.name : "dataset";
  if (type.shape != Shape::source || use == type.name) return;
  source.use.text = use;
  source.parameters = Setting::map();
}

Study load_study(const std::string& name, const Request& request, Registry& registry,
                 std::vector<std::string>& notes) {
  const bool is_model = !name.empty() && (name == request.model || is_model_file(name));
  const std::string model_path = is_model ? name : request.model;
  Study study = is_model
                    ? made_up_study(name, "stages: {data: {use: dataset}, model: {use: model}}")
                : name.empty() ? made_up_study("reader", "stages: {data: {use: dataset}}")
                               : read_study(name);
  for (const std::string& assignment : request.sets) study.set(assignment);
  for (const auto& path : study.plugins) registry.add(path);
  if (!model_path.empty()) {
    const Model& model = registry.model(model_path);
    if (is_model) {
      study.description = model.description;
      study.base.stages.front().use.text = reader_of(model, registry);
    }
    for (StageSpec& spec : study.base.stages) {
      if (spec.use.text == "model" && !spec.parameters.find("path")) {
        spec.parameters.set("path", Setting::of(model_path));
      }
    }
    note_reader_settings(model, study, notes);
  }
  choose_source(study, request.data, registry);
  return study;
}

void set_data_path(Pipeline& pipeline, const std::string& data, Registry& registry) {
  StageSpec& source = pipeline.stages.front();
  const bool is_name = source.use.text == data && !std::filesystem::exists(data);
  if (data.empty() || source.skipped || is_name) return;
  if (reads_path(*registry.find(source.use.text, source.use.place).type)) {
    source.parameters.set("path", Setting::of(data));
  }
}

}  // namespace

Experiment::Experiment(const Request& request, Registry& registry) : test_data(request.test_data) {
  std::vector<Study> studies;
  for (const std::string& pipeline : request.pipelines) {
    const Study& study = studies.emplace_back(load_study(pipeline, request, registry, notes));
    name += (name.empty() ? "" : ", ") + study.name;
    for (const Setting& part : study.report.items) report.set(part.key, part);
    if (study.evaluation == EvaluationSpec{}) continue;
    if (evaluation != EvaluationSpec{} && evaluation != study.evaluation) {
      throw UsageError(
          fmt::format("{} has another `evaluation` than the pipelines before it, so their "
                      "scores cannot be compared; make them the same",
                      study.name));
    }
    evaluation = study.evaluation;
  }
  if (studies.size() == 1) description = studies.front().description;

  variants = expand(studies, request.only, notes);
  for (Variant& variant : variants) {
    wirings.emplace_back();
    for (Variant::Candidate& candidate : variant.candidates) {
      set_data_path(candidate.pipeline, request.data, registry);
      wirings.back().push_back(wire(candidate.pipeline, registry, request.saves_stages));
      const WiredStage& own = wirings.back().back().stages.front();
      const Stage& shared = wirings.front().front().stages.front().stage;
      if (&own.type() != &shared.type() ||
          own.stage.parameters().yaml() != shared.parameters().yaml()) {
        throw own.place.error(
            fmt::format("\"{}\" reads other data than \"{}\"; variants are judged on the "
                        "same samples, so give them one source",
                        variant.name, variants.front().name));
      }
    }
  }
}

Stage Experiment::source(const std::string& path) const {
  const WiredStage& source = wirings.front().front().stages.front();
  Setting parameters = source.stage.parameters();
  if (!path.empty()) {
    if (!reads_path(source.type())) {
      throw source.place.error(fmt::format(
          "{} reads no files, so it cannot read {}; give --data too", source.type().name, path));
    }
    parameters.set("path", Setting::of(path));
    // Only the training data must hold every class that was picked.
    if (parameters.find("allow_absent_classes"))
      parameters.set("allow_absent_classes", spell(true));
    return {source.type(), parameters, source.id, source.place};
  }
  if (reads_path(source.type()) && parameters.find("path")->form == Setting::Form::empty) {
    throw UsageError(
        "the pipeline does not say where its data is; give --data PATH, or try "
        "--data synthetic");
  }
  return source.stage;
}

Data Experiment::list_data() const {
  return test_data.empty() ? Data::from({source()})
                           : Data::from({source(), source(test_data)}, true);
}

void Experiment::require_one_variant(const std::string& command) const {
  if (variants.size() == 1) return;
  throw UsageError(
      fmt::format("`descry {}` takes one pipeline, and {} has {} variants; pick one, as in "
                  "--only '{}'",
                  command, name, variants.size(), variants.front().name));
}

void Experiment::require_classifier() const {
  for (const std::vector<Wiring>& candidates : wirings) {
    for (const Wiring& wiring : candidates) {
      const WiredStage& last = wiring.stages.back();
      const auto learns = [](const WiredStage& each) {
        return each.type().shape == Shape::learner;
      };
      if (last.gives(Prediction::type) && std::ranges::any_of(wiring.stages, learns)) continue;
      throw last.place.error(
          fmt::format("the pipeline ends with {} from \"{}\", and not with a prediction; "
                      "add a classifier, such as `label: {{use: forest}}`",
                      last.type().outputs.front()->name, last.id));
    }
  }
}

}  // namespace descry
