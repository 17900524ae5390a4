#include "report/report_spec.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "pipeline/yaml.hpp"

namespace descry::report {
namespace {

using Kind = FigureSpec::Kind;

Names names_in(const Setting& entry) {
  Names names = elements_of(entry);
  for (const Setting& name : names) text_of(name, fmt::format("each of `{}`", entry.key));
  return names;
}

std::vector<Setting> read_where(const Setting& entry) {
  std::vector<Setting> alternatives = elements_of(entry);
  for (const Setting& alternative : alternatives) {
    for (const Setting& condition : entries_of(alternative, "`where`")) names_in(condition);
  }
  return alternatives;
}

std::vector<std::string> keys_of(Kind kind) {
  std::vector<std::string> keys{"title", "caption", "where", "best_over", "mean_over", "by"};
  if (kind == Kind::table) {
    keys.insert(keys.end(), {"rows", "columns", "values", "value", "relative", "sort"});
  } else {
    keys.insert(keys.end(), {"x", "lines", "y", "rows", "columns", "values", "value", "panels"});
  }
  return keys;
}

void read_entry(FigureSpec& figure, const std::string& key, const Setting& entry) {
  static const std::map<std::string, Names FigureSpec::*> lists{
      {"rows", &FigureSpec::rows},          {"lines", &FigureSpec::rows},
      {"columns", &FigureSpec::columns},    {"x", &FigureSpec::columns},
      {"panels", &FigureSpec::panels},      {"values", &FigureSpec::values},
      {"value", &FigureSpec::values},       {"y", &FigureSpec::values},
      {"relative", &FigureSpec::relative},  {"best_over", &FigureSpec::best_over},
      {"mean_over", &FigureSpec::mean_over}};
  if (const auto list = lists.find(key); list != lists.end()) {
    Names& names = figure.*list->second;
    if (!names.empty()) throw entry.key_place.error("another key says this already; remove one");
    names = names_in(entry);
  } else if (key == "where") {
    figure.where = read_where(entry);
  } else {
    const std::string& text = text_of(entry, "`" + key + "`");
    if (key == "title") figure.title = text;
    if (key == "caption") figure.caption = text;
    if (key == "by") figure.by = entry;
    if (key == "sort") figure.sort = entry;
  }
}

FigureSpec read_figure(const Setting& map, Kind kind) {
  const std::string what = kind == Kind::table ? "a table" : "a chart";
  FigureSpec figure{kind};
  for (const Setting& entry : entries_of(map, what)) {
    const std::string key = keyword_of(entry, what, keys_of(kind));
    if (key == "x") figure.kind = Kind::lines;
    read_entry(figure, key, entry);
  }
  if (figure.kind == Kind::heat_map && (figure.rows.empty() || figure.columns.empty())) {
    throw map.place.error("a chart needs `x` for lines, or `rows` and `columns` for a heat map");
  }
  if (figure.kind == Kind::lines && figure.columns.size() != 1) {
    throw map.place.error("`x` must name one axis");
  }
  return figure;
}

std::vector<FigureSpec> read_figures(const Setting& entry, Kind kind) {
  std::vector<FigureSpec> figures;
  for (const Setting& item : elements_of(entry)) figures.push_back(read_figure(item, kind));
  return figures;
}

double positive_number(const Setting& entry) {
  const std::optional<double> number = to_number(entry.text);
  if (!number || *number <= 0) {
    throw entry.place.error(fmt::format("`{}` must be a number above 0", entry.key));
  }
  return *number;
}

std::optional<ViewOffsetSpec> read_view_offset(const Setting& option) {
  if (is_skip(option) || lower_case(option.text) == "false") return std::nullopt;
  ViewOffsetSpec spec{"pan"};
  if (!option.text.empty() && lower_case(option.text) != "true") spec.attribute = option.text;
  if (const Setting* name = option.find("attribute"))
    spec.attribute = text_of(*name, "`attribute`");
  if (spec.attribute == "pan") spec.period = 360;
  if (spec.attribute == "pan" || spec.attribute == "tilt") {
    spec.same = {spec.attribute == "pan" ? "tilt" : "pan"};
  }
  if (option.form == Setting::Form::text) return spec;
  for (const Setting& entry : entries_of(option, "`view_offset`")) {
    const std::string key =
        keyword_of(entry, "`view_offset`",
                   {"attribute", "period", "step", "distance", "average", "same", "samples"});
    if (key == "period") spec.period = entry.text == "none" ? 0 : positive_number(entry);
    if (key == "step") spec.step = positive_number(entry);
    if (key == "samples") spec.samples = integer_of(entry, "`samples`", 2, 50'000);
    if (key == "average") spec.average = choice_of(entry, "`average`", {"median", "mean"});
    if (key == "distance") {
      spec.distance = choice_of(entry, "`distance`", {"squared", "euclidean", "manhattan", "chi2"});
    }
    if (key == "same") {
      spec.same.clear();
      for (const Setting& name : names_in(entry)) spec.same.push_back(name.text);
    }
  }
  return spec;
}

}  // namespace

Spec::Spec(const Setting& report) {
  for (const Setting& entry : entries_of(report, "`report`")) {
    const std::string key = keyword_of(
        entry, "`report`", {"tables", "charts", "view_offset", "mistakes", "predictions"});
    if (key == "view_offset") view_offset = read_view_offset(entry);
    if (is_skip(entry)) continue;
    if (key == "tables") tables = read_figures(entry, Kind::table);
    if (key == "charts") charts = read_figures(entry, Kind::heat_map);
    if (key == "mistakes") mistakes = integer_of(entry, "`mistakes`", 0, 200);
    if (key == "predictions")
      predictions = choice_of(entry, "`predictions`", {"all", "best", "none"});
  }
}

std::vector<FigureSpec> Spec::figures() const {
  std::vector<FigureSpec> all = tables;
  if (charts) all.insert(all.end(), charts->begin(), charts->end());
  return all;
}

bool is_same_choice(const std::string& a, const std::string& b) {
  const std::optional<double> number = to_number(a);
  return a == b || (number && number == to_number(b));
}

}  // namespace descry::report
