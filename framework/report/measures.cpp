#include "report/measures.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "report/json.hpp"

namespace descry::report {
namespace {

struct MeasureKind {
  std::string_view name, title, unit;
  int better;
};

constexpr std::array<MeasureKind, 12> whole_measures{{
    {"accuracy", "accuracy", "rate", 1},
    {"mean_recall", "mean recall", "rate", 1},
    {"macro_f1", "macro F1", "rate", 1},
    {"top3", "top-3", "rate", 1},
    {"binary_rate", "binary rate", "rate", 1},
    {"exact_rate", "exact rate", "rate", 1},
    {"false_positive_rate", "false positives", "rate", -1},
    {"recall", "recall", "rate", 1},
    {"precision", "precision", "rate", 1},
    {"time", "time a sample", "seconds", -1},
    {"points_per_second", "points a second", "number", 1},
    {"samples_per_second", "samples a second", "number", 1},
}};

/// These follow a stage's id.
constexpr std::array<MeasureKind, 4> stage_measures{{
    {".time", ": time a sample", "seconds", -1},
    {".time_each", ": time for each", "seconds", -1},
    {".count", " a sample", "number", 0},
    {".length", ": length", "number", 0},
}};

std::optional<double> number_at(const Json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_number() ? std::optional(found->get<double>())
                                                     : std::nullopt;
}

std::optional<double> stage_figure(const Json& costs, const std::string& name) {
  const std::size_t dot = name.rfind('.');
  const std::string id = name.substr(0, dot), figure = name.substr(dot + 1);
  for (const Json& stage : costs) {
    if (stage["id"] != id) continue;
    const double seconds = stage["seconds"], size = stage["size"];
    if (figure == "time") return seconds;
    if (figure == "length") return number_at(stage, "length");
    if (size > 0) return figure == "count" ? size : seconds / size;
  }
  return std::nullopt;
}

}  // namespace

Measure::Measure(std::string of_name) : name(std::move(of_name)), title(name) {
  const auto become = [&](const MeasureKind& kind) {
    title = name.substr(0, name.size() - kind.name.size()).append(kind.title);
    unit = kind.unit;
    better = kind.better;
  };
  for (const MeasureKind& kind : whole_measures) {
    if (name == kind.name) become(kind);
  }
  for (const MeasureKind& kind : stage_measures) {
    if (name.ends_with(kind.name)) become(kind);
  }
}

std::optional<double> Measure::of(const Json& variant, int label) const {
  if (is_of_class()) {
    if (label < 0 || variant[name][label].is_null()) return std::nullopt;
    return variant[name][label].get<double>();
  }
  if (name.find('.') != std::string::npos) return stage_figure(variant["stage_costs"], name);
  const double seconds = variant["seconds_per_sample"];
  if (name == "time") return seconds;
  if (name == "samples_per_second" && seconds > 0) return 1 / seconds;
  return number_at(variant, name);
}

std::string Measure::text(double value) const {
  if (unit == "rate") return fmt::format("{:.1f}%", 100 * value);
  if (unit != "seconds") return number_text(value);
  if (value >= 1) return number_text(value) + " s";
  return value >= 1e-3 ? number_text(1e3 * value) + " ms" : number_text(1e6 * value) + " µs";
}

std::vector<std::string> measure_names(const std::vector<std::string>& stages) {
  std::vector<std::string> names;
  names.reserve(whole_measures.size() + stages.size() * stage_measures.size());
  for (const MeasureKind& kind : whole_measures) names.emplace_back(kind.name);
  for (const std::string& id : stages) {
    for (const MeasureKind& kind : stage_measures) names.push_back(id + std::string(kind.name));
  }
  return names;
}

std::string number_text(double value) {
  if (std::abs(value) < 999.5) return fmt::format("{:.3g}", value);
  std::string text = fmt::format("{:.0f}", std::abs(value));
  for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, ",");
  return value < 0 ? "-" + text : text;
}

}  // namespace descry::report
