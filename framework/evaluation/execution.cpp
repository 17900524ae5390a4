#include "evaluation/execution.hpp"

#include <algorithm>

#include <descry/features.hpp>

#include "evaluation/splits.hpp"
#include "evaluation/tuning.hpp"
#include "plan/resolution_stages.hpp"
#include "runtime/fitting.hpp"

namespace descry {
namespace {

/// What the user set on the source. Its path is no part of a model.
Setting reader_settings(const Stage& source) {
  const Setting values = source.parameters();
  const auto defaults = source.type().create(nullptr);
  Setting changed = Setting::map();
  for (const Parameter& parameter : source.type().parameters) {
    const Setting& value = *values.find(parameter.name);
    if (parameter.name != "path" && value.yaml() != parameter.value(defaults.get()).yaml()) {
      changed.set(parameter.name, value);
    }
  }
  return changed;
}

/// A model has neither side's extra stages, so their readers read what they read.
int without_sided_stages(const Wiring& wiring, int stage) {
  while (stage != none && wiring.stages[stage].when != Side::unassigned)
    stage = wiring.stages[stage].bypass();
  return stage;
}

}  // namespace

Execution::Execution(const Experiment& experiment, const Data& data,
                     const std::vector<std::string>& stage_ids, const RunOptions& options)
    : experiment_(experiment) {
  const std::vector<Wiring>& candidates = experiment.wirings.front();
  Contest contest{.seed = options.seed};
  for (const Wiring& wiring : candidates) {
    Plan::Paths paths(plan_, wiring, options.seed);
    Path& path = paths_.emplace_back();
    for (const std::string& id : stage_ids) {
      // Asking for a one-sided stage is asking to see what it does.
      const int stage = wiring.index_of(id);
      path.wanted.push_back(paths.node(stage, wiring.stages[stage].when));
    }
    if (stage_ids.empty()) path.wanted.push_back(paths.node(wiring.output(), Side::unassigned));
    path.stage_nodes = paths.made(Side::unassigned);
    if (candidates.size() > 1) contest.nodes.push_back(paths.node(wiring.output(), Side::test));
  }
  run_.emplace(plan_, data, options);
  if (plan_.learnings.empty()) return;

  const Members members = training_members(data);
  for (const Learning& learning : plan_.learnings) {
    if (*learning.stage.type().outputs.front() == Prediction::type &&
        data.samples[members[0]].label.empty()) {
      throw Error("the data has no labels to train \"" + learning.id +
                  "\" on; put the files in one "
                  "folder a class, or list them in a manifest with a `label` column");
    }
  }
  contest.set = training_ = run_->add_set(members);
  if (candidates.size() > 1) {
    experiment.require_classifier();
    chosen_ = tune(*run_, {contest}, experiment.evaluation).front();
  }
  fit(*run_, paths_[chosen_].wanted, training_);
  for (const int node : paths_[chosen_].wanted) {
    for (const int learning : plan_.nodes[node].learnings) {
      const std::string& failure = run_->fits.at({learning, training_}).failure;
      if (!failure.empty())
        throw Error(Failure{"", plan_.learnings[learning].id, failure}.message());
    }
  }
}

void Execution::stream(const std::string& title, const Sink& sink) {
  std::vector<Want> wants;
  for (const int node : paths_[chosen_].wanted)
    wants.push_back({run_->add_step(node, training_), run_->data.all()});
  pass(*run_, title, wants, sink);
}

const std::vector<std::string>& Execution::classes(std::size_t stage) const {
  const int learner = plan_.learner_of(paths_[chosen_].wanted[stage]);
  if (learner == none) throw Error("no learner names the classes of \"" + node(stage).id + "\"");
  return run_->fit_of(learner, training_)->classes;
}

Model Execution::model() const {
  Model model{experiment_.variants.front().name, experiment_.description,
              training_ == none ? 0 : run_->sets[training_].members.size()};
  for (std::size_t i = 0; i < wiring().stages.size(); ++i) {
    const WiredStage& wired = wiring().stages[i];
    const int index = paths_[chosen_].stage_nodes[i];
    if (index == none || wired.when != Side::unassigned) continue;
    Model::Stage& stored =
        model.stages.emplace_back(Model::Stage{wired.id, wired.type().name, wired.type().revision,
                                               wired.plugin->name, wired.plugin->version});
    std::ranges::replace(stored.id, '/', '_');
    stored.seed = wired.trained ? wired.trained->seed : run_->options.seed;
    for (const int input : wired.inputs) {
      const int giver = without_sided_stages(wiring(), input);
      std::ranges::replace(
          stored.inputs.emplace_back(giver == none ? "" : wiring().stages[giver].id), '/', '_');
    }
    Stage stage = plan_.nodes[index].stage;
    if (const Fit* fit = run_->fit_of(index, training_); fit && stage.uses_pcr()) {
      stage = stage.at_resolution(fit->state.as<Resolution>().metres);
    } else if (fit) {
      stored.classes = fit->classes;
      stored.state = fit->state.bytes();
    }
    stored.parameters = (i == 0 ? reader_settings(stage) : stage.parameters()).yaml();
  }
  return model;
}

}  // namespace descry
