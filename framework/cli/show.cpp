#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "evaluation/splits.hpp"
#include "report/results.hpp"
#include "report/stage_picture.hpp"
#include "runtime/fitting.hpp"

namespace descry {
namespace {

std::uint32_t sample_named(const std::string& id, const Data& data) {
  if (id.empty()) return 0;
  std::vector<std::string> ids;
  std::ranges::transform(data.samples, std::back_inserter(ids), &Sample::id);
  const auto found = std::ranges::find(ids, id);
  if (found != ids.end()) return found - ids.begin();
  const std::string hint = near_matches(id, ids).empty()
                               ? fmt::format("; its ids look like \"{}\"", ids.front())
                               : suggestion(id, ids);
  throw UsageError(fmt::format("--sample: the data has no \"{}\"{}", id, hint));
}

std::string last_untrained_stage(const Wiring& wiring) {
  const auto learns = [](const WiredStage& each) {
    return each.type().shape == Shape::learner && !each.trained;
  };
  return std::prev(std::ranges::find_if(wiring.stages, learns))->id;
}

/// Fits what the nodes need, and gives the training set.
int fit_for_showing(Run& run, const std::vector<int>& nodes) {
  if (run.plan.learnings.empty()) return none;
  const int training = run.add_set(training_members(run.data));
  fit(run, nodes, training);
  for (const auto& [which, fitted] : run.fits) {
    if (fitted.failure.empty()) continue;
    throw Error(Failure{"", run.plan.learnings[which.first].id, fitted.failure}.message());
  }
  return training;
}

}  // namespace

void commands::show(const Arguments& arguments) {
  picture::check_picture_name(arguments.picture);
  const std::optional<picture::View> view = picture::View::parse(arguments.view);
  Registry registry = load_registry(arguments);
  Request request = arguments.request;
  request.saves_stages = true;
  const Experiment experiment(request, registry);
  experiment.require_one_variant("show");

  const Wiring& wiring = experiment.wirings[0][0];
  Plan plan;
  Plan::Paths paths(plan, wiring, arguments.seed);
  std::vector<std::string> ids = arguments.saved_stages;
  if (ids.empty()) ids.push_back(last_untrained_stage(wiring));
  std::vector<int> nodes;
  for (const std::string& id : ids) {
    const int stage = wiring.index_of(id);
    nodes.push_back(paths.node(stage, wiring.stages[stage].when));
  }

  const Data data = experiment.list_data();
  const std::uint32_t sample = sample_named(arguments.name, data);
  report::check_is_no_sample(arguments.picture, data);
  const Session session(arguments, !plan.learnings.empty());
  Run run(plan, data, session.options);
  const int training = fit_for_showing(run, nodes);
  std::vector<picture::Panel> panels;
  for (const int node : nodes)
    std::ranges::move(report::stage_panels(run, node, training, sample),
                      std::back_inserter(panels));
  const std::string& id = data.samples[sample].id;
  sheet_of(id, panels, view).save(arguments.picture);

  Json summary = run_summary(run, experiment.notes);
  if (experiment.wirings[0].size() > 1)
    summary["notes"].push_back("This is the first of the pipelines that `tune` chooses among.");
  summary.update({{"sample", id}, {"picture", arguments.picture}});
  tell_trouble(summary);
  arguments.json
      ? print_json(summary)
      : print(printable(fmt::format("Drew {} of {} in {}", joined(ids), id, arguments.picture)) +
              '\n');
}

}  // namespace descry
