#include <set>

#include <fmt/core.h>

#include "report/report.hpp"
#include "report/results.hpp"

namespace descry::report {
namespace {

constexpr int deepest_nesting = 100;

// What the report reads. A list's one element stands for all, and a longer list is a tuple. A key
// with "?" may be absent, "*" is any key, and null is a number that may be null.
constexpr std::string_view results_shape = R"({
  "descry": "", "name": "", "description": "", "seed": 0, "seeds": [0], "instruction_set": "",
  "plugins": [{"name": "", "version": "", "build": ""}],
  "data": {"samples": 0, "objects": 0, "digest": ""},
  "protocol": "", "splits": 0, "metric": "", "classes": [""], "report": {}, "samples": 0,
  "failed": [{"sample": "", "stage": "", "reason": ""}], "notes": [""],
  "stages": [{"id": "", "use": "", "calls": 0, "cached": 0, "fits": 0, "seconds": 0,
              "inputs": [0], "parameters": {}}],
  "variants": [{
    "name": "", "family": "", "coordinates": {"*": ""}, "rank": 0, "accuracy": 0, "mean_recall": 0,
    "macro_f1": 0, "top3": 0, "?binary_rate": 0, "?exact_rate": 0, "?false_positive_rate": 0,
    "interval": [0, 0], "p_value": 0, "tied_with_best": true, "chosen_on_test": true,
    "?spread": {"*": 0}, "recall": [null], "precision": [null], "confusion": [[0, 0, 0]],
    "answers": 0, "failures": 0, "skipped": 0, "seconds_per_sample": 0, "points_per_second": 0,
    "stage_costs": [{"id": "", "seconds": 0, "size": 0}], "pipeline": {},
    "?tuned": [{"choice": {"*": ""}, "splits": 0}],
    "?mistakes": [{"sample": "", "truth": 0, "predicted": 0, "probability": 0, "picture": 0}]}],
  "?pictures": [""],
  "?view_offset": {"attribute": "", "distance": "", "average": "",
                   "curves": [{"variant": "", "points": [[0, null, null, null]]}]}
})";

void expect(bool holds, const std::string& path) {
  if (!holds) throw Error(fmt::format("\"{}\" is missing or wrong", path));
}

void check_shape(const Json& value, const Json& shape, const std::string& path) {
  if (shape.is_null()) return expect(value.is_null() || value.is_number(), path);
  expect(shape.is_number() ? value.is_number() : value.type() == shape.type(), path);
  if (shape.is_array()) {
    expect(shape.size() == 1 || value.size() == shape.size(), path);
    for (std::size_t i = 0; i < value.size(); ++i)
      check_shape(value[i], shape[shape.size() == 1 ? 0 : i], path);
  }
  if (!shape.is_object()) return;
  for (const auto& [mark, part] : shape.items()) {
    const std::string key = mark.substr(mark.starts_with('?') ? 1 : 0);
    const std::string below = path.empty() ? key : fmt::format("{}.{}", path, key);
    if (key == "*") {
      for (const Json& each : value) check_shape(each, part, path);
    } else if (value.contains(key)) {
      check_shape(value[key], part, below);
    } else {
      expect(key != mark, below);
    }
  }
}

bool is_index(const Json& value, std::size_t count) {
  return value.is_number_unsigned() && value.get<std::size_t>() < count;
}

void check_indices(const Json& results) {
  const std::size_t classes = results["classes"].size();
  const std::size_t pictures = results.contains("pictures") ? results["pictures"].size() : 0;
  const Json& variants = results["variants"];
  const Json& metric = results["metric"];
  expect(metric == "accuracy" || metric == "mean_recall" || metric == "macro_f1", "metric");
  expect(!variants.empty(), "variants");
  std::set<Json> ranks{0};
  for (const Json& variant : variants) {
    expect(is_index(variant["rank"], variants.size() + 1) && ranks.insert(variant["rank"]).second,
           "variants.rank");
    expect(variant["recall"].size() == classes && variant["precision"].size() == classes,
           "variants.recall");
    for (const Json& cell : variant["confusion"]) {
      expect(is_index(cell[0], classes) && (cell[1] == -1 || is_index(cell[1], classes)),
             "variants.confusion");
    }
    for (const Json& mistake : variant.value("mistakes", Json::array())) {
      expect(is_index(mistake["truth"], classes) && is_index(mistake["predicted"], classes) &&
                 is_index(mistake["picture"], pictures),
             "variants.mistakes");
    }
  }
  const Json& stages = results["stages"];
  for (const Json& stage : stages) {
    for (const Json& input : stage["inputs"])
      expect(is_index(input, stages.size()), "stages.inputs");
  }
}

Json parse_shallow(const std::string& text) try {
  return Json::parse(text, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > deepest_nesting) throw Error("it is nested too deeply");
    return true;
  });
} catch (const Json::exception&) {
  throw Error("it is not whole JSON");
}

}  // namespace

Json parse_results(const std::string& text, const std::string& name) {
  Json results;
  try {
    results = parse_shallow(text);
    expect(results.contains("format") && results["format"].is_number_unsigned(), "format");
    if (results["format"] <= results_format) {
      check_shape(results, Json::parse(results_shape), "");
      check_indices(results);
      const Spec readable(setting_of(results["report"]));
      return results;
    }
  } catch (const Error& error) {
    throw Error(
        fmt::format("{} is damaged, or holds no results of Descry: {}", name, error.what()));
  }
  throw Error(fmt::format("{} has format {}, and this Descry reads up to {}; use a newer Descry",
                          name, json_text(results["format"]), results_format));
}

}  // namespace descry::report
