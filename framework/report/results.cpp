#include "report/results.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/instruction_set.hpp>

namespace descry {
namespace {

/// Stages that the user did not write are left out where they had nothing to do.
Json stages_of(const Run& run) {
  Json stages = Json::array();
  std::vector<int> shown_as;
  for (int index = 0; index < std::ssize(run.plan.nodes); ++index) {
    const Node& node = run.plan.nodes[index];
    const Tally tally = run.ledger.tally(index);
    if (node.implicit && tally.calls == 0) {
      shown_as.push_back(shown_as[node.inputs.front()]);
      continue;
    }
    std::set<int> inputs;
    for (const int input : node.inputs) {
      if (input != none) inputs.insert(shown_as[input]);
    }
    if (node.resolution != none) inputs.insert(shown_as[node.resolution]);
    if (node.learning != none) inputs.insert(shown_as[run.plan.learnings[node.learning].input]);
    shown_as.push_back(static_cast<int>(stages.size()));
    stages.push_back({{"id", node.id},
                      {"use", node.type().name},
                      {"calls", tally.calls},
                      {"cached", tally.cached},
                      {"fits", tally.fits},
                      {"seconds", tally.seconds},
                      {"inputs", inputs},
                      {"parameters", json_of(node.stage.parameters())}});
  }
  return stages;
}

Json plugins_of(const Experiment& experiment) {
  std::map<std::string, const Plugin*> used;
  for (const std::vector<Wiring>& candidates : experiment.wirings) {
    for (const Wiring& wiring : candidates) {
      for (const WiredStage& stage : wiring.stages) used[stage.plugin->name] = stage.plugin;
    }
  }
  Json plugins = Json::array();
  for (const auto& [name, plugin] : used) {
    plugins.push_back({{"name", name},
                       {"version", plugin->version},
                       {"build", fmt::format("{:016x}", plugin->build)}});
  }
  return plugins;
}

Json data_of(const Evaluation& evaluation) {
  const Data& data = evaluation.data;
  const std::vector<int> groups = data.groups(data.all());
  return {{"samples", data.samples.size()},
          {"objects", std::ranges::max(groups) + 1},
          {"digest", fmt::format("{:016x}", evaluation.data_digest)}};
}

Json object_of(const Coordinates& coordinates) {
  Json object = Json::object();
  for (const auto& [axis, choice] : coordinates) object[axis] = choice;
  return object;
}

void add_rates(Json& json, const Score& score, std::size_t classes) {
  for (const char* metric : {"accuracy", "mean_recall", "macro_f1"}) {
    json[metric] = mean(by_seed(score.outcomes, classes, metric));
  }
  json["top3"] = top3(score.outcomes);
  if (const auto rates = binary_rates(score.outcomes)) {
    json["binary_rate"] = rates->binary;
    json["exact_rate"] = rates->exact;
    json["false_positive_rate"] = rates->false_positive;
  }
  json["interval"] = score.uncertainty.interval;
  json["p_value"] = score.uncertainty.p_value;
  json["tied_with_best"] = score.uncertainty.is_tied_with_best();
  for (const char* metric : {"accuracy", "mean_recall", "macro_f1"}) {
    const std::vector<double> values = by_seed(score.outcomes, classes, metric);
    if (values.size() == 1) break;
    json["by_seed"][metric] = values;
    json["spread"][metric] = spread(values);
  }
}

void add_classes(Json& json, const Score& score, std::size_t classes) {
  const Counts counts = count(score.outcomes, classes);
  for (std::size_t label = 0; label < classes; ++label) {
    json["recall"].push_back(counts.actual[label] > 0 ? Json(counts.recall(label)) : Json());
    json["precision"].push_back(counts.predicted[label] > 0 ? Json(counts.precision(label))
                                                            : Json());
  }
  std::map<std::pair<int, int>, double> cells;
  for (const Outcome& each : score.outcomes) cells[{each.truth, each.predicted}] += each.weight;
  for (const auto& [cell, weight] : cells)
    json["confusion"].push_back({cell.first, cell.second, weight});
  json["answers"] = score.outcomes.size();
  json["failures"] = std::ranges::count(score.outcomes, -1, &Outcome::predicted);
  json["skipped"] = score.skipped;
}

void add_costs(Json& json, const Score& score) {
  double seconds = 0;
  json["stage_costs"] = Json::array();
  for (const Score::StageCost& stage : score.stages) {
    seconds += stage.seconds;
    json["stage_costs"].push_back(
        {{"id", stage.id}, {"seconds", stage.seconds}, {"size", stage.size}});
  }
  json["seconds_per_sample"] = seconds;
  json["points_per_second"] = seconds > 0 ? score.points_per_sample / seconds : 0;
}

Json variant_of(const Evaluation& evaluation, std::size_t index, std::size_t rank) {
  const Variant& variant = evaluation.experiment.variants[index];
  const Score& score = evaluation.scores[index];
  Json json{{"name", variant.name},
            {"family", variant.family},
            {"coordinates", object_of(variant.coordinates)},
            {"rank", rank}};
  add_rates(json, score, evaluation.classes.size());
  add_classes(json, score, evaluation.classes.size());
  add_costs(json, score);
  for (std::size_t i = 0; variant.candidates.size() > 1 && i < variant.candidates.size(); ++i) {
    if (score.times_chosen[i] == 0) continue;
    json["tuned"].push_back(
        {{"choice", object_of(variant.candidates[i].tuned)}, {"splits", score.times_chosen[i]}});
  }
  const auto commonest = std::ranges::max_element(score.times_chosen) - score.times_chosen.begin();
  json["pipeline"] = json_of(evaluation.experiment.wirings[index][commonest].resolved());
  return json;
}

}  // namespace

Json run_summary(const Run& run, const std::vector<std::string>& notes) {
  Json failed = Json::array();
  for (const Failure& failure : run.ledger.failures()) {
    failed.push_back(
        {{"sample", failure.sample}, {"stage", failure.stage}, {"reason", failure.reason}});
  }
  std::vector<std::string> all_notes = notes;
  for (const std::string& note : run.ledger.notes()) all_notes.push_back(note);
  return {{"samples", run.data.samples.size()},
          {"failed", failed},
          {"stages", stages_of(run)},
          {"notes", all_notes}};
}

Json results_of(const Evaluation& evaluation) {
  const Experiment& experiment = evaluation.experiment;
  Json results{{"format", results_format},
               {"descry", DESCRY_VERSION},
               {"name", experiment.name},
               {"description", experiment.description},
               {"seed", evaluation.run.options.seed},
               {"seeds", evaluation.planned.seeds},
               {"instruction_set", instruction_set()},
               {"plugins", plugins_of(experiment)},
               {"data", data_of(evaluation)},
               {"protocol", evaluation.protocol},
               {"splits", evaluation.splits_per_seed},
               {"metric", experiment.evaluation.metric},
               {"classes", evaluation.classes},
               {"report", json_of(experiment.report)}};
  results.update(run_summary(evaluation.run, evaluation.notes));

  // The best point of a grid owes some of its score to having been picked by that score.
  std::map<std::string, int> family_size;
  for (const Variant& variant : experiment.variants) ++family_size[variant.family];
  std::vector<Json> variants(experiment.variants.size());
  for (std::size_t rank = 0; rank < evaluation.ranking.size(); ++rank) {
    const std::size_t index = evaluation.ranking[rank];
    variants[index] = variant_of(evaluation, index, rank + 1);
    variants[index]["chosen_on_test"] =
        std::exchange(family_size[experiment.variants[index].family], 0) > 1;
  }
  results["variants"] = std::move(variants);
  return results;
}

}  // namespace descry
