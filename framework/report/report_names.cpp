#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "evaluation/experiment.hpp"
#include "pipeline/yaml.hpp"
#include "report/measures.hpp"
#include "report/report_spec.hpp"

namespace descry {
namespace report {
namespace {

void add_axes(Vocabulary& known, const std::vector<Axis>& axes) {
  for (const Axis& axis : axes) {
    for (const Axis::Choice& choice : axis.choices) {
      known.add_choice(axis.name, choice.name);
      for (const Override& change : choice.overrides) known.add_stage(change.stage);
    }
  }
}

void add_study_at(Vocabulary& known, const Place& place) {
  if (!place.document) return;
  const Setting document = parse_yaml(*place.document);
  if (!document.find("stages") && !document.find("extends")) return;
  const Study study = read_study(document);
  for (const std::string& id : study.base.ids()) known.add_stage(id);
  add_axes(known, study.grid);
  for (const Family& family : study.families) {
    known.add_choice("variant", family.name);
    add_axes(known, family.grid);
    for (const Override& change : family.overrides) known.add_stage(change.stage);
  }
}

class NameCheck {
 public:
  NameCheck(const FigureSpec& figure, const Vocabulary& known) : figure_(figure), known_(known) {
    for (const auto& [name, choices] : known.dimensions) dimensions_.push_back(name);
    dimensions_.emplace_back("class");
  }

  void run() const {
    std::set<std::string> used;
    for (const Names* names : {&figure_.rows, &figure_.columns, &figure_.panels, &figure_.best_over,
                               &figure_.mean_over}) {
      for (const Setting& name : *names) {
        check_dimension(name.text, name.place);
        if (!used.insert(name.text).second) {
          throw name.place.error(fmt::format("\"{}\" is used twice here; remove one", name.text));
        }
        if (name.text == "class" && (names == &figure_.best_over || names == &figure_.mean_over)) {
          throw name.place.error("`class` can only arrange a figure; use the value mean_recall");
        }
      }
    }
    const bool by_class = used.contains("class");
    for (const Setting& alternative : figure_.where) {
      for (const Setting& condition : alternative.items) check_condition(condition, by_class);
    }
    for (const Setting& name : figure_.values) {
      const bool is_choice = known_.dimensions.contains(name.text);
      if (!is_choice || figure_.kind != FigureSpec::Kind::table) check_value(name, by_class);
    }
    for (const Setting& name : figure_.relative) check_value(name, by_class);
    if (!figure_.by.text.empty()) check_value(figure_.by, false);
    if (!figure_.sort.text.empty()) check_value(figure_.sort, by_class);
  }

 private:
  void check_dimension(const std::string& name, const Place& place) const {
    if (std::ranges::count(dimensions_, name) > 0) return;
    throw place.error(
        fmt::format("the study has no axis \"{}\"{}", name, suggestion(name, dimensions_)));
  }

  void check_condition(const Setting& condition, bool by_class) const {
    check_dimension(condition.key, condition.key_place);
    const auto dimension = known_.dimensions.find(condition.key);
    if (dimension == known_.dimensions.end()) {
      if (by_class) return;
      throw condition.key_place.error("to pick classes, put `class` in the rows or the columns");
    }
    const std::vector<std::string>& choices = dimension->second;
    for (const Setting& wanted : elements_of(condition)) {
      const auto is_wanted = [&](const auto& choice) {
        return is_same_choice(choice, wanted.text);
      };
      if (std::ranges::any_of(choices, is_wanted)) continue;
      throw wanted.place.error(fmt::format("\"{}\" has no choice \"{}\"{}", condition.key,
                                           wanted.text, suggestion(wanted.text, choices)));
    }
  }

  void check_value(const Setting& name, bool by_class) const {
    const std::vector<std::string> values = measure_names(known_.stages);
    if (std::ranges::count(values, name.text) == 0) {
      const bool has_match = !near_matches(name.text, values).empty();
      throw name.place.error(
          fmt::format("there is no value \"{}\"{}", name.text,
                      suggestion(name.text, has_match ? values : measure_names({"STAGE"}))));
    }
    if (Measure(name.text).is_of_class() && !by_class) {
      throw name.place.error(fmt::format(
          "{} is a value of each class; arrange the figure by `class`, or use mean_recall",
          name.text));
    }
  }

  const FigureSpec& figure_;
  const Vocabulary& known_;
  std::vector<std::string> dimensions_;
};

/// Any of a figure's names tells which file it was written in.
Place place_of(const FigureSpec& figure) {
  for (const Names* names : {&figure.rows, &figure.columns, &figure.values, &figure.where}) {
    if (!names->empty()) return names->front().place;
  }
  return {};
}

}  // namespace

void Vocabulary::add_choice(const std::string& dimension, const std::string& choice) {
  std::vector<std::string>& choices = dimensions[dimension];
  if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
}

void Vocabulary::add_stage(const std::string& id) {
  if (std::ranges::count(stages, id) == 0) stages.push_back(id);
}

void check_names(const Spec& spec, const Vocabulary& known) {
  for (const FigureSpec& figure : spec.figures()) {
    Vocabulary all = known;
    add_study_at(all, place_of(figure));
    NameCheck(figure, all).run();
  }
}

}  // namespace report

void check_report(const Experiment& experiment) {
  report::Vocabulary known;
  for (const Variant& variant : experiment.variants) {
    known.add_choice("variant", variant.family);
    for (const auto& [axis, choice] : variant.coordinates) known.add_choice(axis, choice);
  }
  for (const std::vector<Wiring>& candidates : experiment.wirings) {
    for (const WiredStage& stage : candidates.front().stages) known.add_stage(stage.id);
  }
  report::check_names(report::Spec(experiment.report), known);
}

}  // namespace descry
