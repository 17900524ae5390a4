#include "cli/audit/rig.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/features.hpp>

namespace descry::audit {
namespace {

const std::map<std::string_view, std::string> usual_givers{
    {Cloud::type.name, "sample_surface"},        {Normals::type.name, "normals"},
    {Keypoints::type.name, "uniform_keypoints"}, {LocalFeatures::type.name, "fpfh"},
    {Vector::type.name, "depth_buffer"},         {Prediction::type.name, "knn"}};

bool makes(const StageType& stage, const TypeName& type) {
  const auto is_it = [&](const Port& port) { return *port.type == type; };
  return stage.transform && *stage.outputs.front() == type &&
         std::ranges::none_of(stage.inputs, is_it);
}

Keypoints few_of(const Keypoints& all, std::size_t most) {
  Keypoints few;
  for (const std::uint32_t i : Random(0).choose(most, all.indices.size())) {
    few.indices.push_back(all.indices[i]);
  }
  return few;
}

}  // namespace

Rig::Rig(Registry& registry, std::vector<Stage> stages, const Stage& source)
    : registry_(registry), stages_(std::move(stages)) {
  for (const Sample& sample : few_samples(source)) {
    Specimen specimen{
        "\"" + sample.id + "\"", {source.load(sample)}, 0, sample.label, sample.attributes};
    supply(Cloud::type, specimen);
    std::ranges::reverse(specimen.values);
    specimen.resolution = resolution(specimen.cloud());
    ordinary.push_back(std::move(specimen));
  }
}

std::vector<Value> Rig::inputs(const StageType& type, Specimen& specimen) {
  std::vector<Value> values;
  for (const Port& port : type.inputs) {
    values.insert(values.end(), port.arity == Port::Arity::many ? 2 : 1,
                  supply(*port.type, specimen));
  }
  return values;
}

std::vector<Value> Rig::rows(const StageType& learner) {
  std::vector<Value> values;
  values.reserve(ordinary.size());
  for (Specimen& specimen : ordinary) values.push_back(inputs(learner, specimen).front());
  return values;
}

std::vector<int> Rig::labels() const {
  std::map<std::string, int> numbers;
  std::vector<int> result;
  result.reserve(ordinary.size());
  for (const Specimen& specimen : ordinary) {
    result.push_back(numbers.try_emplace(specimen.label, numbers.size()).first->second);
  }
  return result;
}

Value Rig::supply(const TypeName& type, Specimen& specimen) {
  const auto known = std::ranges::find(specimen.values, type, &Value::type);
  if (known != specimen.values.end()) return *known;
  Harness harness = giver(type, specimen);
  harness.resolution = specimen.resolution;
  Value made = harness.transform(inputs(harness.stage.type(), specimen));
  if (const auto* keypoints = made.get_if<Keypoints>()) {
    made = Value::of(few_of(*keypoints, most_keypoints));
  }
  return specimen.values.emplace_back(std::move(made));
}

Harness& Rig::giver(const TypeName& type, Specimen& specimen) {
  if (const auto known = givers_.find(type.name); known != givers_.end()) return known->second;
  std::vector<Stage> candidates = stages_;
  if (usual_givers.contains(type.name)) {
    candidates = {Stage(*registry_.find(usual_givers.at(type.name)).type, Setting::map())};
  } else {
    for (const auto& [name, entry] : registry_.all()) {
      if (makes(*entry.type, type)) candidates.emplace_back(*entry.type, Setting::map());
    }
  }
  const auto found =
      std::ranges::find_if(candidates, [&](const Stage& each) { return makes(each.type(), type); });
  if (found == candidates.end() || std::ranges::count(being_made_, type.name) > 0) {
    throw Error(
        fmt::format("no stage makes its {} from a cloud; add one with --plugin-path", type.name));
  }
  // Making its own inputs shows whether they lead back to this type.
  being_made_.push_back(type.name);
  Harness harness(*found);
  inputs(found->type(), specimen);
  if (found->type().shape == Shape::learner) harness.fit_values(rows(found->type()), labels());
  being_made_.pop_back();
  return givers_.emplace(type.name, harness).first->second;
}

}  // namespace descry::audit
