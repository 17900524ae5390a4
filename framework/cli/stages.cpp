#include <fmt/core.h>

#include <descry/text.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"

namespace descry {
namespace {

constexpr std::array kinds{"source",     "filter",   "aligner",   "keypoints",
                           "descriptor", "codebook", "classifier"};
constexpr std::array shape_names{"source", "transform", "splitter", "learner"};

Json stage_facts(const Registry::Entry& entry) {
  const StageType& type = *entry.type;
  Json facts{{"name", type.name},
             {"kind", type.kind},
             {"shape", shape_names.at(static_cast<int>(type.shape))},
             {"summary", type.summary},
             {"plugin", entry.plugin->name},
             {"version", entry.plugin->version},
             {"inputs", Json::array()},
             {"outputs", Json::array()},
             {"parameters", Json::array()}};
  for (const Port& port : type.inputs) {
    facts["inputs"].push_back(std::string(port.type->name) +
                              (port.arity == Port::Arity::optional ? " (optional)"
                               : port.arity == Port::Arity::many   ? " (any number)"
                                                                   : ""));
  }
  for (const ValueType* output : type.outputs) facts["outputs"].push_back(output->name);
  const auto defaults = type.create(nullptr);
  for (const Parameter& parameter : type.parameters) {
    const Setting value = parameter.value(defaults.get());
    facts["parameters"].push_back(
        {{"name", parameter.name},
         {"type", (parameter.is_list ? "list of " : "") + parameter.type},
         {"default", value.form == Setting::Form::empty ? Json() : Json(value.yaml())},
         {"limits", parameter.limits()},
         {"unit", parameter.unit_name},
         {"help", parameter.help}});
  }
  return facts;
}

std::string stage_text(const Json& facts) {
  const auto text = [](const Json& value) { return printable(value.get<std::string>()); };
  std::string result = fmt::format("{}: {}\n\n", text(facts["name"]), text(facts["summary"]));
  result += table({{"kind", fmt::format("{} ({})", text(facts["kind"]), text(facts["shape"]))},
                   {"takes", facts["inputs"].empty() ? "nothing" : joined(facts["inputs"])},
                   {"gives", joined(facts["outputs"], " or ")},
                   {"plugin", text(facts["plugin"]) + " " + text(facts["version"])}},
                  "ll");
  for (const Json& parameter : facts["parameters"]) {
    std::vector<std::string> details{text(parameter["type"]), text(parameter["unit"]),
                                     text(parameter["limits"])};
    std::erase(details, "");
    result += fmt::format("\n{}: {}  ({})\n    {}\n", text(parameter["name"]),
                          parameter["default"].is_null() ? "unset" : text(parameter["default"]),
                          joined(details), text(parameter["help"]));
  }
  return result;
}

}  // namespace

void commands::stages(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  if (!arguments.name.empty()) {
    const Json facts = stage_facts(registry.find(arguments.name));
    return arguments.json ? print_json(facts) : print(stage_text(facts));
  }
  const std::size_t already_told = registry.refused().size();
  Json all = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const std::string kind : kinds) {
    rows.insert(rows.end(), {{}, {kind}});
    for (const auto& [name, entry] : registry.all()) {
      if (entry.type->kind != kind) continue;
      all.push_back(stage_facts(entry));
      rows.push_back({"  " + name, entry.type->summary});
    }
  }
  Json refused = Json::array();
  for (const auto& [path, reason] : registry.refused()) {
    if (refused.size() >= already_told) tell(fmt::format("refused {}: {}", path.string(), reason));
    refused.push_back({{"path", path.string()}, {"reason", reason}});
  }
  if (arguments.json) return print_json({{"stages", all}, {"refused", refused}});
  print(table(rows, "ll").substr(1) +
        "\n`descry stages NAME` shows a stage's ports and parameters.\n");
}

}  // namespace descry
