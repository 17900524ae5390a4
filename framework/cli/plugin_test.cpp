#include <algorithm>
#include <thread>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "cli/audit/examiner.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "pipeline/yaml.hpp"

namespace descry {
namespace {

using audit::Finding;
using audit::Verdict;

constexpr std::array audit_checks{"ordinary",   "degenerate", "finite", "length",
                                  "repeatable", "threads",    "saving", "rotation"};

/// The plugin's stages, with the parameters of `--set STAGE.PARAMETER=VALUE`.
std::vector<Stage> stages_to_test(const Plugin& plugin, const Arguments& arguments) {
  std::vector<std::string> names;
  std::map<std::string, Setting> parameters;
  for (const StageType& type : plugin.stages) {
    names.push_back(type.name);
    Setting& map = parameters[type.name] = Setting::map();
    if (type.shape == Shape::source &&
        std::ranges::count(type.parameters, "path", &Parameter::name) > 0 &&
        !arguments.request.data.empty()) {
      map.set("path", Setting::of(arguments.request.data));
    }
  }
  const auto require_stage = [&](const std::string& name) {
    if (parameters.contains(name)) return;
    throw UsageError(
        fmt::format("{} has no stage \"{}\"{}", plugin.name, name, suggestion(name, names)));
  };
  std::ranges::for_each(arguments.request.only, require_stage);
  for (const std::string& assignment : arguments.request.sets) {
    const std::size_t equals = assignment.find('='), dot = assignment.rfind('.', equals);
    if (equals == std::string::npos || dot == std::string::npos) {
      throw UsageError("--set: write STAGE.PARAMETER=VALUE, not " + assignment);
    }
    require_stage(assignment.substr(0, dot));
    parameters[assignment.substr(0, dot)].set(assignment.substr(dot + 1, equals - dot - 1),
                                              parse_yaml({"--set", assignment}, equals + 1));
  }
  std::vector<Stage> stages;
  for (const StageType& type : plugin.stages) {
    const std::vector<std::string>& only = arguments.request.only;
    if (only.empty() || std::ranges::count(only, type.name) > 0) {
      stages.emplace_back(type, parameters[type.name]);
    }
  }
  return stages;
}

/// The user's data, through the plugin's own reader if it has one; else built-in views or meshes.
Stage specimen_source(const Stage& tested, const std::vector<Stage>& stages, Registry& registry,
                      const std::string& data) {
  if (data.empty()) {
    const bool meshes = std::ranges::any_of(
        tested.type().inputs, [](const Port& port) { return *port.type == Mesh::type; });
    return Harness(*registry.find("synthetic").type, {{"classes", "[mug, bottle, box]"},
                                                      {"objects", "4"},
                                                      {"views", "1"},
                                                      {"meshes", meshes ? "true" : "false"}})
        .stage;
  }
  for (const Stage& stage : stages) {
    if (stage.type().shape == Shape::source) return stage;
  }
  return Harness(*registry.find("dataset").type, {{"path", data}}).stage;
}

/// For each check that was made, its faults or else its last word.
Json check_facts(const std::vector<Finding>& findings) {
  Json checks = Json::array();
  for (const std::string name : audit_checks) {
    std::vector<std::string> faults;
    const Finding* last = nullptr;
    for (const Finding& finding : findings) {
      if (finding.check != name) continue;
      last = &finding;
      if (finding.verdict == Verdict::fault) faults.push_back(finding.detail);
    }
    if (!last) continue;
    checks.push_back(
        {{"check", name},
         {"verdict", !faults.empty()                    ? "fault"
                     : last->verdict == Verdict::remark ? "remark"
                                                        : "ok"},
         {"details",
          faults.empty() && !last->detail.empty() ? std::vector{last->detail} : faults}});
  }
  return checks;
}

std::string checks_text(const Json& stage) {
  constexpr std::size_t most_told = 3;
  std::vector<std::vector<std::string>> rows;
  for (const Json& check : stage["checks"]) {
    std::vector<std::string> details = check["details"];
    if (const std::size_t count = details.size(); count > most_told + 1) {
      details.resize(most_told);
      details.push_back(fmt::format("and {} more", count - most_told));
    }
    rows.push_back({"  " + check["check"].get<std::string>(),
                    check["verdict"] == "fault" ? "FAULT" : check["verdict"].get<std::string>()});
    for (const std::string& detail : details) {
      if (rows.back().size() > 2) rows.push_back({"", ""});
      rows.back().push_back(detail);
    }
  }
  return printable(stage["name"].get<std::string>()) + '\n' + table(rows, "lll") + '\n';
}

}  // namespace

void commands::plugin_test(const Arguments& arguments) {
  if (!std::filesystem::is_regular_file(arguments.name)) {
    throw UsageError(fmt::format(
        "there is no file {}; name a plugin's library, as in build/NAME.so", arguments.name));
  }
  Registry registry = load_registry(arguments);
  registry.add(arguments.name);
  for (const auto& [path, reason] : registry.refused()) {
    if (path == arguments.name) throw Error(fmt::format("refused {}: {}", arguments.name, reason));
  }
  const Plugin& plugin = load_plugin(arguments.name);
  const std::vector<Stage> stages = stages_to_test(plugin, arguments);

  const auto examine = [&](const Stage& stage, const auto& work) {
    return audit::in_own_process(arguments.timeout, [&](audit::Journal& journal) {
      if (stage.type().shape == Shape::source)
        return work(audit::Examiner(stage, journal), journal);
      journal.begin("ordinary", "while the data was read");
      audit::Rig rig(registry, stages,
                     specimen_source(stage, stages, registry, arguments.request.data));
      work(audit::Examiner(stage, rig, journal), journal);
    });
  };

  // A stage seeded once, or by the clock, agrees with itself in one process and second.
  std::vector<std::vector<Finding>> first_rounds;
  first_rounds.reserve(stages.size());
  for (const Stage& stage : stages) {
    const Setting parameters = stage.parameters();
    if (const Setting* path = parameters.find("path");
        stage.type().shape == Shape::source && path && path->text.empty()) {
      first_rounds.push_back(
          {{"ordinary", Verdict::remark, "not checked; give it files with --data PATH"}});
      continue;
    }
    first_rounds.push_back(examine(stage, [](audit::Examiner&& examiner, audit::Journal& journal) {
      journal.record({"signature", Verdict::remark, examiner.signature()});
    }));
  }
  std::this_thread::sleep_for(std::chrono::seconds(1));

  Json results{{"plugin", plugin.name}, {"version", plugin.version}, {"stages", Json::array()}};
  std::size_t faults = 0, checked = 0;
  std::string advice;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    std::vector<Finding> findings = first_rounds[i];
    const Finding last = findings.back();
    checked += last.check == "signature" || last.verdict == Verdict::fault;
    if (last.check == "signature") {
      findings = examine(stages[i], [&](audit::Examiner&& examiner, audit::Journal&) {
        examiner.check_all(last.detail);
      });
    }
    const Json& stage = results["stages"].emplace_back(
        Json{{"name", stages[i].type().name}, {"checks", check_facts(findings)}});
    for (const Json& check : stage["checks"]) faults += check["verdict"] == "fault";
    if (findings.back().check == "ordinary" && findings.back().detail.starts_with("failed")) {
      advice = " A stage that needs other input or parameters gets them from --data and --set.";
    }
    if (!arguments.json) print(checks_text(stage));
  }
  results["faults"] = faults;
  if (arguments.json) print_json(results);
  const std::string summary =
      fmt::format("{} in {} of {}.", faults > 0 ? counted(faults, "fault") : "No fault",
                  counted(checked, "checked stage"), plugin.name);
  if (faults > 0) throw Error(summary + advice);
  if (!arguments.json) print(printable(summary) + '\n');
}

}  // namespace descry
