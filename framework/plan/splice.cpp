#include "plan/splice.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/yaml.hpp"
#include "store/model.hpp"

namespace descry {
namespace {

std::string model_path(const StageSpec& spec) {
  Path path;
  for (const Setting& entry : spec.parameters.items) {
    keyword_of(entry, fmt::format("stage \"{}\" (model)", spec.id), {"path"});
    text_of(entry, "a model's path");
    parse(entry, {}, path);
  }
  if (path.text.empty() || spec.when != Side::unassigned) {
    throw spec.place.error(
        fmt::format("stage \"{}\" takes the `path` of a model file, and no `when`", spec.id));
  }
  return path.text;
}

const StageType& stored_type(const Model::Stage& stored, const Place& place, Registry& registry) {
  if (!registry.has(stored.use)) {
    throw Error(place
                    .error(fmt::format("its stage \"{}\" is from the plugin {} {}; name that "
                                       "plugin's file or folder with --plugin-path",
                                       stored.use, stored.plugin, stored.plugin_version))
                    .what());
  }
  const StageType& type = *registry.find(stored.use).type;
  if (type.revision != stored.revision) {
    throw Error(place
                    .error(fmt::format("it was trained with revision {} of \"{}\" ({} {}), and "
                                       "this is revision {}; use that plugin, or train it again",
                                       stored.revision, stored.use, stored.plugin,
                                       stored.plugin_version, type.revision))
                    .what());
  }
  return type;
}

/// How many of the model's leading stages the stages before it stand in for: its source, those
/// that take a type which is not given, and those up to a splitter that has already run.
std::size_t entry_point(const Model& model, const std::vector<SplicedStage>& before,
                        const Place& place, Registry& registry) {
  std::size_t entry = 1;
  const StageType* previous = nullptr;
  for (const SplicedStage& spec : before) {
    if (spec.skipped) continue;
    previous = registry.find(spec.use.text, spec.use.place).type;
    const auto same = std::ranges::find(model.stages, previous->name, &Model::Stage::use);
    if (previous->shape == Shape::splitter && same != model.stages.end()) {
      entry = same - model.stages.begin() + 1;
    }
  }
  for (std::size_t i = entry; previous && i < model.stages.size(); ++i) {
    const TypeName& wanted = *stored_type(model.stages[i], place, registry).inputs.front().type;
    for (const ValueType* given : previous->outputs) {
      if (*given == wanted || registry.converter(*given, wanted)) return i;
    }
  }
  return entry;
}

void splice(const StageSpec& spec, const Pipeline& pipeline, Registry& registry,
            std::vector<SplicedStage>& stages) {
  const std::string path = model_path(spec);
  const Model& model = registry.model(path);
  const Place place{std::make_shared<const Document>(Document{path})};
  const std::size_t entry = entry_point(model, stages, place, registry);

  // Stages keep their ids, so that they can be saved and shown, unless those are taken.
  const std::vector<SplicedStage> before = stages;
  const auto id_of = [&](const std::string& id) {
    const bool taken = std::ranges::count(pipeline.stages, id, &StageSpec::id) > 0 ||
                       std::ranges::count(before, id, &StageSpec::id) > 0;
    return taken ? spec.id + "/" + id : id;
  };
  for (std::size_t i = 0; i < model.stages.size(); ++i) {
    const Model::Stage& stored = model.stages[i];
    SplicedStage& stage = stages.emplace_back();
    stage.id = id_of(stored.id);
    stage.place = place;
    stage.written_at = none;
    if (i < entry) {  // Whatever reads from a skipped stage reads from those before it.
      stage.skipped = true;
      stage.from = spec.from;
      continue;
    }
    const StageType& type = stored_type(stored, place, registry);
    stage.use = Setting::of(stored.use);
    stage.parameters = parse_yaml({path, stored.parameters});
    stage.from = Setting::list();
    for (const std::string& input : stored.inputs) {
      stage.from.items.push_back(input.empty() ? Setting{} : Setting::of(id_of(input)));
    }
    const Fit fit{type.state ? type.state->load(stored.state) : Value{}, stored.classes};
    stage.trained = std::make_shared<Trained>(Trained{stored.seed, hash_bytes(stored.state), fit});
  }
  stages.push_back({{.id = spec.id, .place = spec.place, .skipped = true}});
}

}  // namespace

std::vector<SplicedStage> splice_models(const Pipeline& pipeline, Registry& registry) {
  std::vector<SplicedStage> stages;
  for (const StageSpec& spec : pipeline.stages) {
    if (!spec.skipped && spec.use.text == "model") {
      splice(spec, pipeline, registry, stages);
    } else {
      stages.push_back({spec});
    }
  }
  return stages;
}

}  // namespace descry
