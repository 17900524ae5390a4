#include "report/stage_picture.hpp"

#include <fmt/core.h>

#include "plan/resolution_stages.hpp"
#include "report/picture/values.hpp"
#include "runtime/guard.hpp"
#include "runtime/pass.hpp"

namespace descry::report {
namespace {

using picture::Panel;

bool descends_from(const Item& item, const Item& ancestor) {
  return (item.suffix + '#').starts_with(ancestor.suffix + '#');
}

/// One node at work on one sample, with the results of all the nodes above it.
class StageAtWork {
 public:
  StageAtWork(Run& run, int node, int training, std::uint32_t sample)
      : run_(run),
        index_(node),
        node_(run.plan.nodes[node]),
        training_(training),
        sample_(run.data.samples[sample]),
        results_(run.plan.nodes.size()) {
    std::vector<Want> wants;
    wants.reserve(node_.ancestry.size());
    for (const int each : node_.ancestry) wants.push_back({run.add_step(each, training), {sample}});
    pass(run, "Running", wants, [&](std::size_t want, std::uint32_t, const Result& result) {
      results_[node_.ancestry[want]] = result;
    });
  }

  std::vector<Panel> panels() const {
    std::vector<Panel> all;
    const auto add = [&](const Item& item, std::vector<Panel> more) {
      for (Panel& panel : more) {
        panel.title = node_.id + item.suffix;
        if (node_.id != node_.type().name) panel.title += fmt::format(" ({})", node_.type().name);
        all.push_back(std::move(panel));
      }
    };
    const bool splits = node_.type().shape == Shape::splitter;
    for (const Item& parent : results_[splits ? node_.inputs.front() : index_].items) {
      if (!parent.value) continue;
      std::vector<Panel> whole = splits ? splitter_panels(parent) : item_panels(parent);
      const bool needs_children = splits && whole.empty();
      add(parent, std::move(whole));
      for (const Item& child : results_[index_].items) {
        if (needs_children && child.value && descends_from(child, parent))
          add(child, item_panels(child));
      }
    }
    if (!all.empty()) return all;
    throw Error(fmt::format("\"{}\" gives nothing for {}, so there is nothing to draw", node_.id,
                            sample_.id));
  }

 private:
  /// What a node above gave for the item, or for its parent.
  Value value_at(int node, const Item& item) const {
    if (node == none) return {};
    for (const Item& each : results_[node].items) {
      if (descends_from(item, each)) return each.value;
    }
    return {};
  }

  /// The nearest cloud or mesh among a node's inputs and theirs.
  Value source_of(const Node& node, const Item& item) const {
    for (const int input : node.inputs) {
      Value value = value_at(input, item);
      if (value.get_if<Cloud>() || value.get_if<Mesh>()) return value;
    }
    for (const int input : node.inputs) {
      if (input != none) return source_of(run_.plan.nodes[input], item);
    }
    return {};
  }

  std::vector<Panel> drawn_panels(const Item& item) const {
    std::vector<Value> inputs;
    inputs.reserve(node_.inputs.size());
    for (const int input : node_.inputs) inputs.push_back(value_at(input, item));
    Call call{inputs, digest(node_.seed, item.seed), 0, &item.attributes};
    if (const Fit* fit = run_.fit_of(index_, training_)) call.state = fit->state;
    if (node_.stage.uses_pcr()) {
      const Value resolution =
          node_.resolution == none ? call.state : value_at(node_.resolution, item);
      call.resolution = resolution.as<Resolution>().metres;
    }
    Drawing drawing;
    const std::string failure =
        guarded({node_.id.c_str(), node_.type().name.c_str(), sample_.id.c_str()},
                [&] { drawing = node_.stage.draw(call); });
    if (!failure.empty()) throw Error(Failure{sample_.id, node_.id, failure}.message());
    return {picture::panel_of(std::move(drawing), value_at(index_, item), source_of(node_, item))};
  }

  std::vector<Panel> splitter_panels(const Item& parent) const {
    if (node_.type().draw) return drawn_panels(parent);
    std::vector<std::pair<std::string, Value>> children;
    for (const Item& child : results_[index_].items) {
      if (descends_from(child, parent)) children.emplace_back(child.suffix, child.value);
    }
    return picture::panels_of_pieces(children, parent.value);
  }

  std::vector<Panel> item_panels(const Item& item) const {
    if (node_.type().draw) return drawn_panels(item);
    const int learner = run_.plan.learner_of(index_);
    std::vector<Panel> panels = picture::panels_of(
        item.value, source_of(node_, item),
        learner == none ? std::vector<std::string>{} : run_.fit_of(learner, training_)->classes);
    for (Panel& panel : panels) {
      if (node_.type().shape == Shape::splitter) panel.note += attributes_text(item);
    }
    if (!panels.empty()) return panels;
    throw UsageError(fmt::format("there is no picture of a {}; give {} a `draw` function",
                                 item.value.type().name, node_.type().name));
  }

  static std::string attributes_text(const Item& item) {
    std::string text;
    for (const auto& [name, value] : item.attributes.entries)
      text += fmt::format(", {} {}", name, value);
    return text;
  }

  const Run& run_;
  int index_;
  const Node& node_;
  int training_;
  const Sample& sample_;
  std::vector<Result> results_;
};

}  // namespace

std::vector<Panel> stage_panels(Run& run, int node, int training, std::uint32_t sample) {
  return StageAtWork(run, node, training, sample).panels();
}

void check_is_no_sample(const std::filesystem::path& path, const Data& data) {
  std::error_code absent;
  if (!std::filesystem::exists(path, absent)) return;
  for (const Sample& sample : data.samples) {
    if (!std::filesystem::equivalent(path, sample.locator, absent)) continue;
    throw UsageError(
        fmt::format("writing {} would overwrite the data; choose another name", path.string()));
  }
}

}  // namespace descry::report
