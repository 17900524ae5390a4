#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"

namespace descry {
namespace {

/// The pipeline language. The stages are added to `definitions.stage`.
constexpr const char* language_schema = R"json({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "A Descry pipeline or study",
  "type": "object",
  "additionalProperties": false,
  "properties": {
    "description": {"type": "string"},
    "extends": {"type": "string", "description": "A file or a shipped pipeline to start from."},
    "plugins": {"type": ["string", "array"], "items": {"type": "string"},
                "description": "Plugin files or folders, relative to this file."},
    "resolution": {"anyOf": [{"enum": ["cloud", "dataset"]}, {"$ref": "#/definitions/length"}],
                   "description": "The size of one pcr: each cloud's own, the training set's mean, or a length."},
    "stages": {"$ref": "#/definitions/overrides"},
    "variants": {"type": "object", "additionalProperties": {"$ref": "#/definitions/choice"},
                 "description": "Named sets of overrides, each with any grid or tune of its own."},
    "grid": {"$ref": "#/definitions/axes"},
    "tune": {"$ref": "#/definitions/axes"},
    "evaluation": {
      "type": "object", "additionalProperties": false,
      "properties": {
        "protocol": {"enum": ["auto", "split", "folds", "leave_one_object_out"]},
        "folds": {"type": "integer", "minimum": 2},
        "inner_folds": {"type": "integer", "minimum": 2, "description": "For tune."},
        "trials": {"type": "string", "description": "A file that lists each trial's test objects."},
        "seeds": {"type": ["integer", "array"], "items": {"type": "integer"},
                  "description": "How many seeds, or which."},
        "metric": {"enum": ["accuracy", "mean_recall", "macro_f1"]}}},
    "report": {"type": "object", "description": "The report's tables and charts."}},
  "if": {"not": {"required": ["extends"]}},
  "then": {
    "required": ["stages"],
    "properties": {"stages": {"additionalProperties": {"if": {"type": "object"}, "then": {"required": ["use"]}}}}},
  "definitions": {
    "length": {"type": ["number", "string"],
               "pattern": "^ *[-+]?[0-9.]+([eE][-+]?[0-9]+)? *([mMcC]?[mM]|pcr|PCR)? *$"},
    "choice": {"if": {"type": "string"}, "then": {"const": "skip"},
               "else": {"$ref": "#/definitions/overrides"}},
    "overrides": {
      "type": ["object", "null"],
      "properties": {"resolution": {"$ref": "#/properties/resolution"},
                     "stages": {"$ref": "#/definitions/overrides"},
                     "grid": {"$ref": "#/definitions/axes"},
                     "tune": {"$ref": "#/definitions/axes"}},
      "patternProperties": {"\\.": true},
      "additionalProperties": {"if": {"type": "string"}, "then": {"const": "skip"},
                               "else": {"type": "object", "allOf": [{"$ref": "#/definitions/stage"}]}}},
    "axes": {
      "type": ["object", "null"],
      "description": "Each axis is a list of values for STAGE.PARAMETER, or named sets of overrides.",
      "additionalProperties": {"items": {"if": {"required": ["use"]}, "then": {"$ref": "#/definitions/stage"}},
                               "additionalProperties": {"$ref": "#/definitions/choice"}}},
    "stage": {
      "properties": {
        "use": {"description": "The stage's name, as `descry stages` lists it.", "enum": []},
        "from": {"type": ["string", "array", "object"], "description": "The stages that give its inputs."},
        "when": {"enum": ["train", "test", "always"], "description": "The side of each split that it applies to."},
        "after": {"type": "string", "description": "Adds the stage after this one."},
        "before": {"type": "string", "description": "Adds the stage before this one."}},
      "allOf": []}}})json";

/// Of one value, or of each element of a list.
Json element_schema(const Parameter& parameter) {
  Json schema = Json::object();
  if (!parameter.choices.empty()) return {{"enum", parameter.choices}};
  if (parameter.type == "length") {
    schema["allOf"] = Json::array({{{"$ref", "#/definitions/length"}}});
  } else if (parameter.type == "text" || parameter.type == "path") {
    schema["type"] = {"string", "number", "boolean"};
  } else if (parameter.type == "number" && !parameter.unit_name.empty()) {
    schema = {{"type", {"number", "string"}}, {"pattern", "^[-+.0-9]"}};
  } else if (parameter.type != "any") {
    schema["type"] = parameter.type;
  }
  if (const auto& bound = parameter.lower) {
    schema[bound->inclusive ? "minimum" : "exclusiveMinimum"] = bound->value;
  }
  if (const auto& bound = parameter.upper) {
    schema[bound->inclusive ? "maximum" : "exclusiveMaximum"] = bound->value;
  }
  return schema;
}

Json parameter_schema(const Parameter& parameter, const Setting& preset) {
  const Json element = element_schema(parameter);
  Json forms = Json::array({element});
  if (parameter.is_list) forms.push_back({{"type", "array"}, {"items", element}});
  if (parameter.is_optional || parameter.type == "path") forms.push_back({{"type", "null"}});
  Json schema = forms.size() == 1 ? element : Json{{"anyOf", forms}};
  schema["description"] = preset.form == Setting::Form::empty
                              ? parameter.help
                              : fmt::format("{} Default: {}.", parameter.help, preset.yaml());
  return schema;
}

void add_stage_schema(Json& stage, const std::string& name, const std::string& summary,
                      Json parameters) {
  for (const auto& [keyword, schema] : stage["properties"].items()) parameters[keyword] = true;
  parameters["use"] = {{"description", summary}};
  stage["properties"]["use"]["enum"].push_back(name);
  Json rule;
  rule["if"]["required"] = Json::array({"use"});
  rule["if"]["properties"]["use"]["const"] = name;
  rule["then"] = {{"properties", parameters}, {"additionalProperties", false}};
  stage["allOf"].push_back(rule);
}

}  // namespace

void commands::schema(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  Json schema = Json::parse(language_schema);
  Json& stage = schema["definitions"]["stage"];
  for (const auto& [name, entry] : registry.all()) {
    const auto defaults = entry.type->create(nullptr);
    Json parameters = Json::object();
    for (const Parameter& parameter : entry.type->parameters) {
      parameters[parameter.name] = parameter_schema(parameter, parameter.value(defaults.get()));
    }
    add_stage_schema(stage, name, entry.type->summary, parameters);
  }
  add_stage_schema(
      stage, "model", "The stages of a trained model.",
      {{"path", {{"type", "string"}, {"description", "A file from `descry train`."}}}});
  print(json_text(schema, 2) + '\n');
}

}  // namespace descry
