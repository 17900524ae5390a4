#include "report/charts.hpp"

#include <algorithm>

#include <descry/text.hpp>

#include "report/pivot.hpp"
#include "report/tables.hpp"

namespace descry::report {
namespace {

constexpr std::size_t most_usual_panels = 72;

std::vector<std::string> labels_along(const Pivot::Direction& direction, bool names_axes) {
  std::vector<std::string> labels;
  for (std::vector<std::string> choices : direction.labels) {
    for (std::size_t i = 0; names_axes && i < choices.size(); ++i)
      choices[i] = choice_label(direction.dimensions[i], choices[i]);
    std::erase(choices, "");
    labels.push_back(joined(choices));
  }
  return labels;
}

Json cells_of(const Json& results, const Pivot& pivot, std::size_t panel, const Measure& measure) {
  Json rows = Json::array();
  for (std::size_t row = 0; row < pivot.rows.labels.size(); ++row) {
    Json& cells = rows.emplace_back(Json::array());
    for (std::size_t column = 0; column < pivot.columns.labels.size(); ++column) {
      Json& cell = cells.emplace_back();
      const Pivot::Cell* source = pivot.at(panel, row, column);
      const std::optional<double> value = pivot.value(source, measure);
      if (!value) continue;
      cell["value"] = *value;
      if (source->variants.size() > 1) continue;
      cell["variant"] = source->variants.front();
      if (results["metric"] == measure.name)
        cell["interval"] = results["variants"][source->variants.front()]["interval"];
    }
  }
  return rows;
}

/// With several panel dimensions, the last runs across the page and the others down it.
Json panel_of(const Pivot::Direction& panels, std::size_t panel) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < panels.dimensions.size(); ++i)
    parts.push_back(choice_label(panels.dimensions[i], panels.labels[panel][i]));
  const std::string across = parts.empty() ? "" : parts.back();
  if (!parts.empty()) parts.pop_back();
  std::erase(parts, "");
  return {{"down", joined(parts)}, {"across", across}};
}

void add_chart(Json& charts, const Json& results, const FigureSpec& spec) {
  const Pivot pivot(results, spec);
  const bool has_lines = spec.kind == FigureSpec::Kind::lines;
  Json chart{{"kind", has_lines ? "lines" : "heat_map"},
             {"title", pivot.title()},
             {"caption", pivot.caption()},
             {"row_title", joined(pivot.rows.dimensions)},
             {"column_title", joined(pivot.columns.dimensions)},
             {"rows", labels_along(pivot.rows, has_lines)},
             {"row_choices", pivot.rows.labels},
             {"columns", labels_along(pivot.columns, false)},
             {"panels", Json::array()}};
  for (const Measure& measure : pivot.measures) {
    for (std::size_t i = 0; i < pivot.panels.labels.size(); ++i) {
      Json& panel = chart["panels"].emplace_back(panel_of(pivot.panels, i));
      panel["measure"] = {{"title", measure.title}, {"unit", measure.unit}};
      panel["cells"] = cells_of(results, pivot, i, measure);
    }
  }
  charts.push_back(std::move(chart));
}

/// A line chart for one axis, and heat maps for more.
FigureSpec usual_chart(const std::vector<std::string>& axes,
                       const std::vector<std::string>& families, const Vocabulary& known) {
  FigureSpec spec{axes.size() == 1 ? FigureSpec::Kind::lines : FigureSpec::Kind::heat_map};
  spec.columns = {Setting::of(axes.back())};
  const Names by_family = families.size() > 1 ? Names{Setting::of("variant")} : Names{};
  spec.rows = axes.size() == 1 ? by_family : Names{Setting::of(axes[axes.size() - 2])};
  if (axes.size() > 1) spec.panels = by_family;
  std::size_t panels = families.size();
  for (std::size_t i = 0; i + 2 < axes.size(); ++i) {
    panels *= known.dimensions.at(axes[i]).size();
    if (panels <= most_usual_panels) spec.panels.push_back(Setting::of(axes[i]));
  }
  if (families.size() < known.dimensions.at("variant").size()) {
    Setting wanted = Setting::list();
    for (const std::string& family : families) wanted.items.push_back(Setting::of(family));
    spec.where.emplace_back(Setting::map()).set("variant", wanted);
  }
  return spec;
}

/// One for each set of axes that some variants share.
std::vector<FigureSpec> usual_charts(const Json& results) {
  const Vocabulary known = vocabulary_of(results);
  std::map<std::vector<std::string>, std::vector<std::string>> families_by_axes;
  for (const Json& variant : results["variants"]) {
    std::vector<std::string> axes;
    for (const auto& [axis, choice] : variant["coordinates"].items()) {
      if (known.dimensions.at(axis).size() > 1) axes.push_back(axis);
    }
    if (axes.empty()) continue;
    std::vector<std::string>& families = families_by_axes[axes];
    if (families.empty() || variant["family"] != families.back())
      families.push_back(variant["family"]);
  }
  std::vector<FigureSpec> charts;
  charts.reserve(families_by_axes.size());
  for (const auto& [axes, families] : families_by_axes)
    charts.push_back(usual_chart(axes, families, known));
  return charts;
}

}  // namespace

Json charts_of(const Json& results, const Spec& spec) {
  Json charts = Json::array();
  for (const FigureSpec& chart : spec.charts ? *spec.charts : usual_charts(results))
    add_chart(charts, results, chart);
  return charts;
}

}  // namespace descry::report
