#include "registry/registry.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "registry/installation.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> libraries_in(const fs::path& folder) {
  std::set<fs::path> libraries;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == ".so") libraries.insert(entry.path());
  }
  return libraries;
}

}  // namespace

Registry::Registry(const std::vector<fs::path>& paths) {
  add(builtin_plugin_folder());
  for (const fs::path& path : paths) add(path);
  const char* variable = std::getenv("DESCRY_PLUGIN_PATH");
  std::istringstream list(variable ? variable : "");
  for (std::string path; std::getline(list, path, ':');) {
    // An empty element is not the working directory, as it would be in PATH.
    if (!path.empty()) add(path);
  }
}

void Registry::add(const fs::path& path) {
  if (std::ranges::count(searched_, path) > 0) return;
  searched_.push_back(path);
  if (!fs::is_directory(path)) return add_library(path);
  for (const fs::path& library : libraries_in(path)) add_library(library);
  for (const fs::path& library : libraries_in(path / "on-demand")) on_demand_.push_back(library);
}

void Registry::add_library(const fs::path& path) {
  try {
    const Plugin& plugin = load_plugin(path);
    std::map<std::string, Entry> added;
    for (const StageType& stage : plugin.stages) {
      const auto taken = entries_.find(stage.name);
      if (taken != entries_.end() && taken->second.plugin != &plugin) {
        throw Error(
            fmt::format("its stage \"{}\" is also in {}; rename the stage, or remove one "
                        "of the two",
                        stage.name, taken->second.plugin->path.string()));
      }
      if (!added.emplace(stage.name, Entry{&stage, &plugin}).second) {
        throw Error(fmt::format("it has two stages named \"{}\"; rename one", stage.name));
      }
    }
    entries_.merge(added);
  } catch (const std::exception& error) {
    refused_.push_back({path, error.what()});
  }
}

const Model& Registry::model(const fs::path& path) {
  if (!models_.contains(path)) models_.emplace(path, read_model(path));
  return models_.at(path);
}

const std::map<std::string, Registry::Entry>& Registry::all() {
  for (const fs::path& library : std::exchange(on_demand_, {})) add_library(library);
  return entries_;
}

const Registry::Entry& Registry::find(const std::string& name, const Place& place) {
  if (has(name)) return entries_.at(name);
  std::vector<std::string> names;
  for (const auto& [known, entry] : entries_) {
    if (lower_case(known) == lower_case(name)) return entry;
    names.push_back(known);
  }
  const std::string hint = suggestion(name, names);
  std::string message =
      place
          .error(fmt::format("there is no stage \"{}\"{}", name,
                             hint.empty() ? "; `descry stages` lists them" : hint))
          .what();
  for (const fs::path& path : searched_) message += "\nsearched " + path.string();
  for (const Refusal& refusal : refused_) {
    message += fmt::format("\nrefused {}: {}", refusal.path.string(), refusal.reason);
  }
  throw UsageError(message);
}

std::string Registry::givers_of(const TypeName& type) const {
  std::vector<std::string> names;
  for (const auto& [name, entry] : entries_) {
    const auto is_it = [&](const Port& port) { return *port.type == type; };
    if (*entry.type->outputs.front() == type && std::ranges::none_of(entry.type->inputs, is_it)) {
      names.push_back(name);
    }
  }
  return names.empty() ? "" : "; add one of " + joined(names);
}

const Registry::Entry* Registry::converter(const TypeName& from, const TypeName& to) const {
  for (const auto& [name, entry] : entries_) {
    const StageType& type = *entry.type;
    if (type.is_default_converter && type.inputs.size() == 1 && *type.inputs[0].type == from &&
        *type.outputs[0] == to) {
      return &entry;
    }
  }
  return nullptr;
}

}  // namespace descry
