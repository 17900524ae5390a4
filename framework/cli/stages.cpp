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

/// A full stop in brackets, as in "(Rusu et al. 2009)", ends nothing.
std::string first_sentence(const std::string& text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += (text[i] == '(') - (text[i] == ')');
    if (depth == 0 && text.compare(i, 2, ". ") == 0) return text.substr(0, i + 1);
  }
  return text;
}

std::string allowed_values(const Json& parameter) {
  std::vector<std::string> details{parameter["type"], parameter["unit"], parameter["limits"]};
  std::erase(details, "");
  return joined(details);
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
    result += fmt::format("\n{}: {}  ({})\n    {}\n", text(parameter["name"]),
                          parameter["default"].is_null() ? "unset" : text(parameter["default"]),
                          text(allowed_values(parameter)), text(parameter["help"]));
  }
  return result;
}

std::string markdown_cell(const Json& value) {
  std::string cell;
  for (const char c : printable(value.get<std::string>())) {
    if (c == '|' || c == '<' || c == '*') cell += '\\';
    cell += c;
  }
  return cell;
}

std::string stage_markdown(const Json& facts) {
  std::string result = fmt::format("### {}\n\n{}\n\n", facts["name"].get<std::string>(),
                                   markdown_cell(facts["summary"]));
  result += fmt::format("A {}. Takes {}; gives {}.\n\n", markdown_cell(facts["shape"]),
                        facts["inputs"].empty() ? "nothing" : joined(facts["inputs"]),
                        joined(facts["outputs"], " or "));
  if (facts["parameters"].empty()) return result;
  result += "| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n";
  for (const Json& parameter : facts["parameters"]) {
    result +=
        fmt::format("| `{}` | {} | {} | {} |\n", markdown_cell(parameter["name"]),
                    parameter["default"].is_null() ? "unset" : markdown_cell(parameter["default"]),
                    markdown_cell(allowed_values(parameter)), markdown_cell(parameter["help"]));
  }
  return result + '\n';
}

std::string reference_markdown(const Json& stages) {
  std::string index, sections;
  for (const std::string kind : kinds) {
    std::vector<std::string> links;
    sections += fmt::format("## Kind: {}\n\n", kind);
    for (const Json& facts : stages) {
      if (facts["kind"] != kind) continue;
      std::string anchor = facts["name"];
      std::erase(anchor, '.');
      links.push_back(fmt::format("[`{}`](#{})", facts["name"].get<std::string>(), anchor));
      sections += stage_markdown(facts);
    }
    index += fmt::format("| {} | {} |\n", kind, joined(links, " "));
  }
  sections.pop_back();
  return "# Stages\n\nGenerated from the stages' declarations by `descry stages --format markdown`."
         "\nA length is written as `7.5 mm`, `2 cm`, `0.02 m` or `6 pcr`, where `pcr` is the "
         "cloud's point spacing.\n\n| Kind | Stages |\n|---|---|\n" +
         index + '\n' + sections;
}

}  // namespace

void commands::stages(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  if (!arguments.name.empty()) {
    const Json facts = stage_facts(registry.find(arguments.name));
    if (arguments.json) return print_json(facts);
    return print(arguments.format == "markdown" ? stage_markdown(facts) : stage_text(facts));
  }
  const std::size_t already_told = registry.refused().size();
  Json all = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const std::string kind : kinds) {
    rows.insert(rows.end(), {{}, {kind}});
    for (const auto& [name, entry] : registry.all()) {
      if (entry.type->kind != kind) continue;
      all.push_back(stage_facts(entry));
      rows.push_back({"  " + name, first_sentence(entry.type->summary)});
    }
  }
  Json refused = Json::array();
  for (const auto& [path, reason] : registry.refused()) {
    if (refused.size() >= already_told) tell(fmt::format("refused {}: {}", path.string(), reason));
    refused.push_back({{"path", path.string()}, {"reason", reason}});
  }
  if (arguments.json) return print_json({{"stages", all}, {"refused", refused}});
  if (arguments.format == "markdown") return print(reference_markdown(all));
  print(table(rows, "ll").substr(1) +
        "\n`descry stages NAME` shows a stage's ports and parameters.\n");
}

}  // namespace descry
