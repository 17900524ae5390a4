#include <algorithm>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "evaluation/size.hpp"
#include "evaluation/trials.hpp"
#include "report/report_spec.hpp"

namespace descry {
namespace {

/// Without data, as many as the protocol has at most.
std::size_t split_count(const Experiment& experiment, const Arguments& arguments, Json& facts) {
  const EvaluationSpec& spec = experiment.evaluation;
  if (!arguments.request.data.empty()) {
    const Data data = experiment.list_data();
    const Splits splits = make_splits(data, spec, !experiment.test_data.empty(), arguments.seed);
    facts.update({{"samples", data.samples.size()}, {"protocol", splits.protocol}});
    for (const std::string& note : splits.notes) facts["notes"].push_back(note);
    return splits.splits.size();
  }
  if (spec.protocol == EvaluationSpec::Protocol::trials) return read_trials(spec.trials).size();
  return spec.protocol == EvaluationSpec::Protocol::split ? 1 : spec.folds.value_or(default_folds);
}

}  // namespace

void commands::check(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  Request request = arguments.request;
  request.saves_stages = !arguments.saved_stages.empty();
  const Experiment experiment(request, registry);
  check_report(experiment);
  for (const std::string& id : arguments.saved_stages) experiment.wirings[0][0].index_of(id);

  const PlannedExperiment planned(experiment, arguments.seed);
  const std::size_t stages = std::ranges::count(planned.plan.nodes, false, &Node::implicit);
  Json facts{{"name", experiment.name},   {"variants", experiment.variants.size()},
             {"stages", stages},          {"fits", 0},
             {"notes", experiment.notes}, {"failed", Json::array()}};
  std::string fits;
  if (!planned.plan.learnings.empty()) {
    const std::size_t splits = split_count(experiment, arguments, facts);
    facts["splits"] = splits;
    facts["fits"] = splits * fits_per_split(planned, experiment.evaluation);
    fits = fmt::format(", {} over {}", counted(facts["fits"], "fit"), counted(splits, "split"));
  }
  tell_trouble(facts);
  facts.erase("failed");
  if (arguments.json) return print_json(facts);
  print(fmt::format("{} is valid: {}, {}{}.\n", printable(experiment.name),
                    counted(experiment.variants.size(), "variant"),
                    counted(stages, "distinct stage"), fits));
}

}  // namespace descry
