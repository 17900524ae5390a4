#include "plan/wiring.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "plan/connector.hpp"

namespace descry {
namespace {

UsageError stage_error(const WiredStage& stage, const std::string& message) {
  return stage.place.error(
      fmt::format("stage \"{}\" ({}) {}", stage.id, stage.type().name, message));
}

void check_when(const WiredStage& stage) {
  if (stage.when == Side::unassigned) return;
  if (stage.type().shape == Shape::learner || stage.bypass() == none) {
    throw stage_error(stage,
                      "cannot have `when`, which is for stages that learn nothing and give "
                      "the type that they take");
  }
}

/// Inputs are matched child by child, so they must all descend from the same splitter.
void check_lineages(const std::vector<WiredStage>& stages) {
  std::vector<int> splitter_of;
  for (const WiredStage& stage : stages) {
    int splitter = none;
    for (const int input : stage.inputs) {
      if (input == none) continue;
      if (splitter != none && splitter != splitter_of[input]) {
        throw stage_error(stage, fmt::format("mixes the samples of \"{}\" with those of \"{}\"; "
                                             "take all of its inputs from one side of the splitter",
                                             stages[splitter].id, stages[splitter_of[input]].id));
      }
      splitter = splitter_of[input];
    }
    const bool splits = stage.type().shape == Shape::splitter || splitter == none;
    splitter_of.push_back(splits ? static_cast<int>(splitter_of.size()) : splitter);
  }
}

void check_all_used(const Connector& connector, const std::vector<SplicedStage>& specs,
                    int rewirings) {
  const std::vector<WiredStage>& stages = connector.stages;
  for (std::size_t position = 0; position < specs.size(); ++position) {
    const int index = connector.stage_of[position];
    if (index == none || index + 1 == std::ssize(stages) ||
        specs[position].written_at != rewirings) {
      continue;
    }
    if (std::ranges::none_of(stages, [&](const WiredStage& other) {
          return std::ranges::count(other.inputs, index) > 0;
        })) {
      throw stage_error(stages[index],
                        fmt::format("gives {} that nothing uses; remove it, move it up, or name it "
                                    "in a later stage's `from:`",
                                    stages[index].type().outputs.front()->name));
    }
  }
}

void read_resolution(const Setting& setting, Wiring& wiring) {
  const std::string word = lower_case(setting.text);
  wiring.resolution_from_training = word == "dataset";
  if (setting.form == Setting::Form::empty || word == "dataset" || word == "cloud") return;
  try {
    Length length;
    parse(setting, Parameter{}.above(0), length);
    if (length.in_pcr) throw Error("circular");
    wiring.resolution = length.amount;
  } catch (const Error&) {
    throw setting.place.error(
        "`resolution` must be `cloud`, `dataset` or a length such as 1.295 mm");
  }
}

}  // namespace

bool WiredStage::gives(const TypeName& wanted) const {
  return std::ranges::any_of(type().outputs,
                             [&](const ValueType* each) { return *each == wanted; });
}

int WiredStage::bypass() const {
  for (std::size_t i = 0; i < type().inputs.size(); ++i) {
    if (gives(*type().inputs[i].type)) return inputs[i];
  }
  return none;
}

int Wiring::index_of(const std::string& id) const {
  std::vector<std::string> ids;
  for (const WiredStage& stage : stages) {
    if (stage.id == id) return static_cast<int>(ids.size());
    ids.push_back(stage.id);
  }
  throw UsageError(fmt::format("the pipeline has no stage \"{}\"{}", id, suggestion(id, ids)));
}

Setting Wiring::resolved() const {
  Setting map = Setting::map();
  for (const WiredStage& stage : stages) {
    Setting entry = Setting::map();
    entry.set("use", Setting::of(stage.type().name));
    Setting from = Setting::list();
    for (const int input : stage.inputs) {
      from.items.push_back(Setting::of(input == none ? "none" : stages[input].id));
    }
    if (!from.items.empty()) entry.set("from", from);
    if (stage.when != Side::unassigned) {
      entry.set("when", Setting::of(stage.when == Side::train ? "train" : "test"));
    }
    for (const Setting& parameter : stage.stage.parameters().items) {
      entry.set(parameter.key, parameter);
    }
    map.set(stage.id, entry);
  }
  Setting document = Setting::map();
  if (resolution) document.set("resolution", spell(metres(*resolution)));
  if (resolution_from_training) document.set("resolution", Setting::of("dataset"));
  document.set("stages", map);
  return document;
}

Wiring wire(const Pipeline& pipeline, Registry& registry, bool saves_stages) {
  const std::vector<SplicedStage> specs = splice_models(pipeline, registry);
  Connector connector(specs, registry);
  if (connector.stages.empty()) throw specs.front().place.error("every stage is skipped");
  for (const WiredStage& stage : connector.stages) check_when(stage);
  check_lineages(connector.stages);
  if (!saves_stages) check_all_used(connector, specs, pipeline.rewirings);
  Wiring wiring{std::move(connector.stages)};
  read_resolution(pipeline.resolution, wiring);
  return wiring;
}

}  // namespace descry
