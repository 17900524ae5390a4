#include "plan/connector.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "pipeline/yaml.hpp"

namespace descry {
namespace {

/// An input that `from` does not mention, and the rules must find.
constexpr int unnamed = -2;

bool takes_many(const StageType& type) {
  return !type.inputs.empty() && type.inputs.front().arity == Port::Arity::many;
}

std::vector<std::string> port_names(const StageType& type) {
  std::vector<std::string> names;
  names.reserve(type.inputs.size());
  for (const Port& port : type.inputs) names.emplace_back(port.type->name);
  return names;
}

bool names_nothing(const Setting& name) {
  return name.form == Setting::Form::empty || name.text == "none";
}

}  // namespace

Connector::Connector(const std::vector<SplicedStage>& specs, Registry& registry)
    : stage_of(specs.size(), none), specs_(specs), registry_(registry) {
  for (std::size_t position = 0; position < specs.size(); ++position) {
    if (!specs[position].skipped) add(position);
  }
  for (std::size_t position = 0; position < specs.size(); ++position) {
    if (!specs[position].skipped) gather_unused(position);
  }
}

UsageError Connector::error(std::size_t position, const std::string& message) const {
  const SplicedStage& spec = specs_[position];
  return spec.place.error(fmt::format("stage \"{}\" ({}) {}", spec.id, spec.use.text, message));
}

void Connector::add(std::size_t position) {
  const SplicedStage& spec = specs_[position];
  const auto [type, plugin] = registry_.find(spec.use.text, spec.use.place);
  if (stages.empty() && type->shape != Shape::source) {
    throw error(position, "needs a source before it, such as `data: {use: dataset}`");
  }
  if (!stages.empty() && type->shape == Shape::source) {
    throw error(position, "is a second source; for a separate test set, use --test-data");
  }
  if (type->shape != Shape::source && type->inputs.empty()) {
    throw error(position, "takes no input, and is not a source");
  }
  Stage stage(*type, spec.parameters, spec.id, spec.place);
  std::vector<int> inputs = connect(position, *type);
  stage_of[position] = static_cast<int>(stages.size());
  stages.push_back({spec.id, std::move(stage), plugin, spec.place, std::move(inputs), spec.when,
                    false, spec.trained});
}

std::vector<int> Connector::connect(std::size_t position, const StageType& type) {
  std::vector<int> inputs = named_inputs(position, type);
  if (takes_many(type)) return inputs;

  // Naming a stage's normals or keypoints names its cloud too.
  int cloud = none;
  for (const int input : inputs) {
    if (input >= 0 && cloud == none) cloud = cloud_of(input);
  }
  for (const bool of_cloud : {false, true}) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const Port& port = type.inputs[i];
      if (port.type->of_cloud != of_cloud) continue;
      const bool is_cloud = *port.type == Cloud::type;
      if (inputs[i] == unnamed) {
        inputs[i] = is_cloud && cloud != none   ? cloud
                    : of_cloud && cloud != none ? nearest_of_cloud(position, port, cloud)
                                                : nearest(position, *port.type);
      }
      if (inputs[i] == none && port.arity == Port::Arity::one) {
        throw error(position, fmt::format("needs {}, which no earlier stage gives{}",
                                          port.type->name, registry_.givers_of(*port.type)));
      }
      if (inputs[i] == none) continue;
      if (cloud == none) cloud = cloud_of(inputs[i]);
      if (of_cloud && cloud_of(inputs[i]) != cloud) {
        const WiredStage& other = stages[inputs[i]];
        throw error(position,
                    fmt::format("works on the cloud of \"{}\", but the {} of \"{}\" belong to that "
                                "of \"{}\"; move \"{}\" after \"{}\", or say `from:`",
                                stages[cloud].id, port.type->name, other.id,
                                stages[cloud_of(inputs[i])].id, other.id, stages[cloud].id));
      }
    }
  }
  return inputs;
}

std::vector<int> Connector::named_inputs(std::size_t position, const StageType& type) {
  const Setting& from = specs_[position].from;
  const bool by_port = from.form == Setting::Form::map;
  const std::vector<std::string> ports = port_names(type);
  std::vector<int> inputs(takes_many(type) ? 0 : ports.size(), unnamed);

  for (const Setting& entry : by_port ? from.items : elements_of(from)) {
    const std::string key = by_port ? keyword_of(entry, "this stage's `from`", ports) : "";
    for (const Setting& name :
         entry.form == Setting::Form::list ? entry.items : std::vector{entry}) {
      // A name goes to the first free port that it fits.
      int input = none;
      std::size_t i = 0;
      for (; i < ports.size(); ++i) {
        if ((by_port && ports[i] != key) || (!takes_many(type) && inputs[i] != unnamed)) continue;
        if (names_nothing(name) && !takes_many(type)) break;
        input = named_input(name, position, *type.inputs[i].type);
        if (input != none) break;
      }
      if (i == ports.size()) {
        // A variant may skip one of the stages that are joined.
        const auto spec = std::ranges::find(specs_, name.text, &StageSpec::id);
        if (takes_many(type) && spec->skipped) continue;
        throw name.place.error(
            fmt::format("stage \"{}\" has no free input for what \"{}\" gives; it takes {}",
                        specs_[position].id, name.text, ports.empty() ? "nothing" : joined(ports)));
      }
      (takes_many(type) ? inputs.emplace_back() : inputs[i]) = input;
    }
  }
  return inputs;
}

int Connector::named_input(const Setting& name, std::size_t position, const TypeName& type) {
  std::vector<std::string> earlier;
  for (std::size_t i = 0; i < position; ++i) {
    earlier.push_back(specs_[i].id);
    if (specs_[i].id != text_of(name, "a stage's id")) continue;
    if (!specs_[i].skipped) return converted(stage_of[i], type);

    // A skipped stage hands on its own input.
    const SplicedStage& skipped = specs_[i];
    if (!skipped.use.text.empty() && registry_.has(skipped.use.text) &&
        std::ranges::none_of(registry_.find(skipped.use.text).type->inputs,
                             [&](const Port& port) { return *port.type == type; })) {
      return none;
    }
    const bool by_port = skipped.from.form == Setting::Form::map;
    for (const Setting& source : by_port ? skipped.from.items : elements_of(skipped.from)) {
      if (names_nothing(source)) continue;
      if (const int input = named_input(source, i, type); input != none) return input;
    }
    return nearest(i, type);
  }
  throw name.place.error(fmt::format("no stage \"{}\" comes before \"{}\"{}", name.text,
                                     specs_[position].id, suggestion(name.text, earlier)));
}

int Connector::nearest(std::size_t position, const TypeName& type) {
  while (position-- > 0) {
    if (stage_of[position] == none) continue;
    if (const int input = converted(stage_of[position], type); input != none) return input;
  }
  return none;
}

/// Falls back on those of another cloud, which the caller then reports.
int Connector::nearest_of_cloud(std::size_t position, const Port& port, int cloud) {
  for (std::size_t i = position; i-- > 0;) {
    const int stage = stage_of[i];
    if (stage != none && stages[stage].gives(*port.type) && cloud_of(stage) == cloud) return stage;
  }
  return nearest(position, *port.type);
}

/// The producer itself, a converter after it, or `none` if it cannot give the type.
int Connector::converted(int producer, const TypeName& type) {
  for (const ValueType* given : stages[producer].type().outputs) {
    const Registry::Entry* converter = *given == type ? nullptr : registry_.converter(*given, type);
    if (!converter) continue;
    const auto [known, is_new] =
        converters_.try_emplace({producer, converter->type}, static_cast<int>(stages.size()));
    if (is_new) {
      std::string id = converter->type->name;
      while (std::ranges::count(specs_, id, &StageSpec::id) > 0 ||
             std::ranges::count(stages, id, &WiredStage::id) > 0) {
        id += '_';
      }
      stages.push_back({.id = id,
                        .stage = Stage(*converter->type, Setting::map()),
                        .plugin = converter->plugin,
                        .place = stages[producer].place,
                        .inputs = {producer},
                        .implicit = true});
    }
    return known->second;
  }
  return stages[producer].gives(type) ? producer : none;
}

/// The stage that gives the cloud which this stage's result is, or belongs to.
int Connector::cloud_of(int stage) const {
  if (stages[stage].gives(Cloud::type)) return stage;
  if (!stages[stage].type().outputs.front()->of_cloud) return none;
  for (const int input : stages[stage].inputs) {
    if (input != none && cloud_of(input) != none) return cloud_of(input);
  }
  return none;
}

/// A `Many` port with no `from` takes each earlier value of its type that nothing else takes.
void Connector::gather_unused(std::size_t position) {
  const int index = stage_of[position];
  const StageType& type = stages[index].type();
  if (!takes_many(type) || !stages[index].inputs.empty()) return;
  for (int earlier = 0; earlier < index && specs_[position].from.form == Setting::Form::empty;
       ++earlier) {
    const auto takes_it = [&](const WiredStage& other) {
      return std::ranges::count(other.inputs, earlier) > 0;
    };
    if (stages[earlier].gives(*type.inputs[0].type) && std::ranges::none_of(stages, takes_it)) {
      stages[index].inputs.push_back(earlier);
    }
  }
  if (stages[index].inputs.empty()) {
    throw error(position, fmt::format("finds no {} to take; name them with `from:`",
                                      type.inputs[0].type->name));
  }
}

}  // namespace descry
