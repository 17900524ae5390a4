#include "report/exhibits.hpp"

#include <algorithm>
#include <ostream>
#include <set>

#include <fmt/core.h>

#include <descry/features.hpp>

#include "report/csv.hpp"
#include "runtime/pass.hpp"

namespace descry::report {
namespace {

std::set<std::string> stages_to_measure(const Spec& spec) {
  constexpr std::string_view suffix = ".length";
  std::set<std::string> ids;
  for (const FigureSpec& figure : spec.figures()) {
    for (const Names& names : {figure.values, figure.relative, Names{figure.by, figure.sort}}) {
      for (const Setting& name : names) {
        if (name.text.ends_with(suffix))
          ids.insert(name.text.substr(0, name.text.size() - suffix.size()));
      }
    }
  }
  return ids;
}

Json length_at(Run& run, int node, std::uint32_t sample) {
  Json length;
  pass(run, "", {{run.add_step(node, none), {sample}}}, [&](auto, auto, const Result& result) {
    for (const Item& item : result.items) {
      if (const auto* vector = item.value.get_if<Vector>()) length = vector->values.size();
      if (const auto* local = item.value.get_if<LocalFeatures>()) length = local->matrix.columns;
    }
  });
  return length;
}

}  // namespace

void add_lengths(Json& results, const Evaluation& evaluation, const Spec& spec) {
  const std::set<std::string> ids = stages_to_measure(spec);
  if (ids.empty()) return;
  const Plan& plan = evaluation.planned.plan;
  Run run(plan, evaluation.data, {.seed = evaluation.run.options.seed, .keep_going = true});
  std::map<int, Json> lengths;
  for (std::size_t variant = 0; variant < evaluation.scores.size(); ++variant) {
    const std::size_t candidate = usual_candidate(evaluation, variant);
    const Wiring& wiring = evaluation.experiment.wirings[variant][candidate];
    const Outcome& answered =
        *std::ranges::max_element(evaluation.scores[variant].outcomes, {}, &Outcome::predicted);
    for (Json& cost : results["variants"][variant]["stage_costs"]) {
      const std::string id = cost["id"];
      const auto stage = std::ranges::find(wiring.stages, id, &WiredStage::id);
      if (!ids.contains(id) || stage == wiring.stages.end()) continue;
      const int node =
          evaluation.planned.stage_nodes[0][variant][candidate][stage - wiring.stages.begin()];
      if (node == none || !plan.nodes[node].learnings.empty()) continue;
      if (!lengths.contains(node)) lengths[node] = length_at(run, node, answered.sample);
      cost["length"] = lengths[node];
    }
  }
}

void write_predictions(std::ostream& csv, const Evaluation& evaluation, const Spec& spec) {
  std::vector<std::string> classes{""};
  for (const std::string& name : evaluation.classes) classes.push_back(csv_field(name));
  csv << "variant,sample,object,seed,split,label,predicted,probability,right,weight\n";
  for (const std::size_t variant :
       spec.predictions == "best" ? family_leaders(evaluation) : evaluation.ranking) {
    const std::string name = csv_field(evaluation.experiment.variants[variant].name);
    for (const Outcome& each : evaluation.scores[variant].outcomes) {
      const Sample& sample = evaluation.data.samples[each.sample];
      csv << fmt::format("{},{},{},{},{},{},{},{:.4g},{:d},{}\n", name,
                         csv_field(sample.id + each.suffix), csv_field(sample.group),
                         evaluation.planned.seeds[each.seed], each.split + 1,
                         classes[each.truth + 1], classes[each.predicted + 1], each.probability,
                         each.predicted == each.truth, each.weight);
    }
  }
}

std::vector<std::size_t> family_leaders(const Evaluation& evaluation) {
  std::set<std::string> families;
  std::vector<std::size_t> leaders;
  for (const std::size_t variant : evaluation.ranking) {
    if (families.insert(evaluation.experiment.variants[variant].family).second)
      leaders.push_back(variant);
  }
  return leaders;
}

std::size_t usual_candidate(const Evaluation& evaluation, std::size_t variant) {
  const std::vector<std::size_t>& times = evaluation.scores[variant].times_chosen;
  return std::ranges::max_element(times) - times.begin();
}

std::vector<int> untrained_nodes(const Evaluation& evaluation, std::size_t variant, int seed,
                                 const TypeName& type) {
  const auto& [plan, seeds, stage_nodes] = evaluation.planned;
  std::vector<int> nodes =
      plan.nodes[stage_nodes[seed][variant][usual_candidate(evaluation, variant)].back()].ancestry;
  std::erase_if(nodes, [&](int node) {
    const auto is_type = [&](const ValueType* output) { return *output == type; };
    return !plan.nodes[node].learnings.empty() ||
           std::ranges::none_of(plan.nodes[node].type().outputs, is_type);
  });
  return nodes;
}

}  // namespace descry::report
