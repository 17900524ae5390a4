#include "plan/plan.hpp"

#include <algorithm>
#include <set>

#include <descry/files.hpp>

#include "plan/resolution_stages.hpp"

namespace descry {
namespace {

/// A file that a parameter names counts by its content. A source's fingerprints cover that already.
std::uint64_t stage_key(const Stage& stage, const Plugin* plugin) {
  Writer writer;
  writer(stage.type().name, plugin ? plugin->build : 0);
  for (const Parameter& parameter : stage.type().parameters) {
    const Setting value = parameter.value(stage.object());
    if (parameter.type == "path" && stage.type().shape == Shape::source) continue;
    writer(value.yaml());
    if (parameter.type == "path" && std::filesystem::is_regular_file(value.text)) {
      writer(hash_bytes(read_file(value.text)));
    }
  }
  return hash_bytes(writer.bytes);
}

/// Differs between two stages of one type along a path, and by nothing else on that path, so that
/// adding a stage does not change what the others draw.
std::uint64_t stage_seed(const Plan& plan, std::uint64_t run_seed, const StageType& type,
                         int input) {
  if (!type.takes_seed) return 0;
  const std::int64_t place = std::ranges::count_if(
      plan.nodes[input].ancestry, [&](int node) { return &plan.nodes[node].type() == &type; });
  return digest(run_seed, type.name, place);
}

int first_input(const std::vector<int>& inputs) {
  const auto found = std::ranges::find_if(inputs, [](int input) { return input != none; });
  return found == inputs.end() ? none : *found;
}

}  // namespace

int Plan::Paths::node(int stage, Side side) {
  if (const auto known = made_.find({stage, side}); known != made_.end()) return known->second;
  const WiredStage& wired = wiring_.stages[stage];
  if (wired.when != Side::unassigned && wired.when != side) {
    return made_[{stage, side}] = node(wired.bypass(), side);
  }
  Node made = make_node(wired, side);
  const std::uint64_t key = stage_key(made.stage, wired.plugin);
  return made_[{stage, side}] = plan_.add(std::move(made), key);
}

std::vector<int> Plan::Paths::made(Side side) const {
  std::vector<int> nodes(wiring_.stages.size(), none);
  for (const auto& [key, node] : made_) {
    if (key.second == side) nodes[key.first] = node;
  }
  return nodes;
}

Node Plan::Paths::make_node(const WiredStage& wired, Side side) {
  Node made{
      .id = wired.id, .stage = wired.stage, .trained = wired.trained, .implicit = wired.implicit};
  for (const int input : wired.inputs)
    made.inputs.push_back(input == none ? none : node(input, side));
  const int input = first_input(made.inputs);
  if (input == none) return made;

  if (wired.type().shape == Shape::learner && !wired.trained) {
    const int rows = node(wired.inputs.front(), Side::train);
    const std::uint64_t seed = stage_seed(plan_, seed_, wired.type(), rows);
    made.learning = plan_.add(Learning{wired.id, wired.stage, rows, seed},
                              stage_key(wired.stage, wired.plugin));
    plan_.nodes[input].feeds_learner = true;
  } else if (wired.type().shape != Shape::learner) {
    made.seed = stage_seed(plan_, wired.trained ? wired.trained->seed : seed_, wired.type(), input);
  }

  if (!wired.stage.uses_pcr()) return made;
  if (wired.trained || (!wiring_.resolution && !wiring_.resolution_from_training)) {
    made.resolution = measured_resolution(input);
  } else if (wiring_.resolution) {
    made.stage = wired.stage.at_resolution(*wiring_.resolution);
  } else {
    made.learning = training_resolution();
  }
  return made;
}

int Plan::Paths::measured_resolution(int node) {
  const Stage stage = measure_resolution();
  return plan_.add(
      Node{.id = "pcr", .stage = stage, .inputs = {plan_.origin_of(node)}, .implicit = true},
      stage_key(stage, nullptr));
}

/// Measured on the clouds that the first stage with a length in `pcr` descends from.
int Plan::Paths::training_resolution() {
  const auto first = std::ranges::find_if(wiring_.stages, &Stage::uses_pcr, &WiredStage::stage);
  const int rows = measured_resolution(node(first_input(first->inputs), Side::train));
  const Stage stage = mean_resolution();
  return plan_.add(Learning{"pcr", stage, rows}, stage_key(stage, nullptr));
}

int Plan::add(Node node, std::uint64_t stage_key) {
  const auto key_of = [&](int other) { return other == none ? 0 : nodes[other].key; };
  Writer writer;
  writer(stage_key, node.seed, key_of(node.resolution));
  writer(node.learning == none ? 0 : learnings[node.learning].key);
  if (node.trained && node.trained->fit.state) {
    writer(node.trained->state_digest, node.trained->fit.classes);
  }
  for (const int input : node.inputs) writer(key_of(input));
  node.key = hash_bytes(writer.bytes);

  const auto [known, is_new] = node_by_key_.try_emplace(node.key, static_cast<int>(nodes.size()));
  if (!is_new) return known->second;
  std::set<int> ancestry{known->second};
  std::set<int> fitted{node.learning};
  std::vector<int> read = node.inputs;
  read.push_back(node.resolution);
  for (const int input : read) {
    if (input == none) continue;
    ancestry.insert(nodes[input].ancestry.begin(), nodes[input].ancestry.end());
    fitted.insert(nodes[input].learnings.begin(), nodes[input].learnings.end());
  }
  fitted.erase(none);
  node.ancestry.assign(ancestry.begin(), ancestry.end());
  node.learnings.assign(fitted.begin(), fitted.end());
  nodes.push_back(std::move(node));
  return known->second;
}

int Plan::add(Learning learning, std::uint64_t stage_key) {
  learning.key = digest(stage_key, learning.seed, nodes[learning.input].key);
  nodes[learning.input].feeds_learner = true;
  const auto [known, is_new] =
      learning_by_key_.try_emplace(learning.key, static_cast<int>(learnings.size()));
  if (is_new) learnings.push_back(std::move(learning));
  return known->second;
}

int Plan::origin_of(int node) const {
  const StageType& type = nodes[node].type();
  const auto is_cloud = [](const Port& port) { return *port.type == Cloud::type; };
  const bool converts =
      *type.outputs.front() == Cloud::type && std::ranges::none_of(type.inputs, is_cloud);
  if (type.shape == Shape::source || type.shape == Shape::splitter || converts) return node;
  return origin_of(first_input(nodes[node].inputs));
}

int Plan::learner_of(int node) const {
  if (node == none || nodes[node].type().shape == Shape::learner) return node;
  return learner_of(first_input(nodes[node].inputs));
}

}  // namespace descry
