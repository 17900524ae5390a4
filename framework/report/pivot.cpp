#include "report/pivot.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "pipeline/yaml.hpp"

namespace descry::report {
namespace {

bool has_name(const Names& names, const std::string& name) {
  return std::ranges::count(names, name, &Setting::text) > 0;
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

}  // namespace

Vocabulary vocabulary_of(const Json& results) {
  Vocabulary known;
  for (const Json& variant : results["variants"]) {
    known.add_choice("variant", variant["family"]);
    for (const auto& [axis, choice] : variant["coordinates"].items())
      known.add_choice(axis, choice);
    for (const Json& stage : variant["stage_costs"]) known.add_stage(stage["id"]);
  }
  return known;
}

Pivot::Pivot(const Json& results, const FigureSpec& spec)
    : results_(results),
      spec_(spec),
      known_(vocabulary_of(results)),
      criterion_(spec.by.text.empty() ? results["metric"].get<std::string>() : spec.by.text) {
  const bool by_class = !known_.dimensions.contains("class") &&
                        (has_name(spec.rows, "class") || has_name(spec.columns, "class") ||
                         has_name(spec.panels, "class"));
  if (by_class) known_.dimensions["class"] = results["classes"];
  for (const Setting& name : spec.values) measures.emplace_back(name.text);
  if (measures.empty()) measures.emplace_back(by_class ? "recall" : criterion_.name);

  std::vector<Cell> entries;
  for (std::size_t variant = 0; variant < results["variants"].size(); ++variant) {
    for (int label = by_class ? 0 : -1; label < (by_class ? std::ssize(results["classes"]) : 0);
         ++label) {
      if (Cell entry{{variant}, label}; is_wanted(entry)) entries.push_back(std::move(entry));
    }
  }
  std::array<std::vector<std::size_t>, 3> places;
  panels = direction(spec.panels, entries, places[0]);
  rows = direction(spec.rows, entries, places[1]);
  columns = direction(spec.columns, entries, places[2]);
  std::map<std::array<std::size_t, 3>, std::vector<Cell>> rivals;
  for (std::size_t i = 0; i < entries.size(); ++i)
    rivals[{places[0][i], places[1][i], places[2][i]}].push_back(entries[i]);
  for (const auto& [place, all] : rivals) cells_[place] = best_of(all);
}

/// A condition on an axis does not bind a variant that lacks the axis.
bool Pivot::is_wanted(const Cell& entry) const {
  const auto holds = [&](const Setting& condition) {
    const std::string own = choice(&entry, condition.key);
    const auto is_own = [&](const Setting& wanted) { return is_same_choice(wanted.text, own); };
    return own.empty() || is_own(condition) || std::ranges::any_of(condition.items, is_own);
  };
  return spec_.where.empty() || std::ranges::any_of(spec_.where, [&](const Setting& alternative) {
           return std::ranges::all_of(alternative.items, holds);
         });
}

Pivot::Direction Pivot::direction(const Names& names, const std::vector<Cell>& entries,
                                  std::vector<std::size_t>& places) const {
  Direction result;
  for (const Setting& name : names) {
    if (known_.dimensions.contains(name.text)) result.dimensions.push_back(name.text);
  }
  // Places follow the order in which the study lists its choices.
  std::map<std::vector<std::ptrdiff_t>, std::vector<std::size_t>> members;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::vector<std::ptrdiff_t> key;
    for (const std::string& dimension : result.dimensions) {
      const std::vector<std::string>& choices = known_.dimensions.at(dimension);
      key.push_back(std::ranges::find(choices, choice(&entries[i], dimension)) - choices.begin());
    }
    members[key].push_back(i);
  }
  places.resize(entries.size());
  for (const auto& [key, sharing] : members) {
    for (const std::size_t i : sharing) places[i] = result.labels.size();
    result.labels.emplace_back();
    for (const std::string& dimension : result.dimensions)
      result.labels.back().push_back(choice(&entries[sharing.front()], dimension));
  }
  return result;
}

Pivot::Cell Pivot::best_of(const std::vector<Cell>& entries) {
  std::vector<Cell> candidates;
  std::map<std::vector<std::string>, std::size_t> position_of;
  for (const Cell& entry : entries) {
    std::vector<std::string> key;
    for (const auto& [dimension, choices] : known_.dimensions) {
      const bool is_averaged = has_name(spec_.mean_over, dimension);
      const std::string own = choice(&entry, dimension);
      if (own != choice(&entries.front(), dimension))
        add_once(is_averaged ? averaged_over_ : chosen_over_, dimension);
      if (!is_averaged) key.push_back(own);
    }
    const auto [found, is_new] = position_of.emplace(key, candidates.size());
    if (is_new) candidates.push_back({{}, entry.label});
    candidates[found->second].variants.push_back(entry.variants.front());
  }
  return std::ranges::max(candidates, {}, [&](const Cell& candidate) {
    const std::optional<double> merit = value(&candidate, criterion_);
    return merit && criterion_.better < 0 ? -*merit : merit;
  });
}

const Pivot::Cell* Pivot::at(std::size_t panel, std::size_t row, std::size_t column) const {
  const auto found = cells_.find({panel, row, column});
  return found == cells_.end() ? nullptr : &found->second;
}

std::optional<double> Pivot::value(const Cell* cell, const Measure& measure) const {
  if (!cell || measure.unit.empty()) return std::nullopt;
  double sum = 0;
  for (const std::size_t variant : cell->variants) {
    const std::optional<double> own = measure.of(results_["variants"][variant], cell->label);
    if (!own) return std::nullopt;
    sum += *own;
  }
  return sum / static_cast<double>(cell->variants.size());
}

std::string Pivot::choice(const Cell* cell, const std::string& dimension) const {
  if (!cell || (cell->variants.size() > 1 && has_name(spec_.mean_over, dimension))) return "";
  const Json& variant = results_["variants"][cell->variants.front()];
  if (dimension == "variant") return variant["family"];
  if (dimension == "class" && cell->label >= 0) return results_["classes"][cell->label];
  return variant["coordinates"].value(dimension, "");
}

std::string Pivot::title() const {
  if (!spec_.title.empty()) return spec_.title;
  std::vector<std::string> values, dimensions;
  for (const Measure& measure : measures) values.push_back(measure.title);
  for (const Direction* each : {&columns, &rows})
    std::ranges::copy(each->dimensions, std::back_inserter(dimensions));
  return joined(values) + (dimensions.empty() ? "" : " by " + joined(dimensions, " and "));
}

std::string Pivot::caption() const {
  std::vector<std::string> sentences, alternatives;
  if (!spec_.caption.empty()) sentences.emplace_back(trimmed(spec_.caption));
  for (const Setting& alternative : spec_.where) {
    std::vector<std::string> conditions;
    for (const Setting& condition : alternative.items) {
      if (!known_.dimensions.contains(condition.key)) continue;
      std::vector<std::string> choices;
      for (const Setting& wanted : elements_of(condition)) choices.push_back(wanted.text);
      conditions.push_back(condition.key + " = " + joined(choices, " or "));
    }
    if (!conditions.empty()) alternatives.push_back(joined(conditions));
  }
  if (!alternatives.empty()) sentences.push_back("For " + joined(alternatives, "; and for ") + ".");
  if (!averaged_over_.empty()) sentences.push_back("Means over " + joined(averaged_over_) + ".");
  if (!chosen_over_.empty()) {
    const bool is_flattered =
        criterion_.unit == "rate" && std::ranges::count(measures, "rate", &Measure::unit) > 0;
    sentences.push_back(fmt::format("Each entry has the best {} over {}{}.", criterion_.title,
                                    joined(chosen_over_),
                                    is_flattered ? ": chosen on the test data, so too high" : ""));
  }
  return joined(sentences, " ");
}

}  // namespace descry::report
