#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "registry/plugin_library.hpp"
#include "store/model.hpp"

namespace descry {

/// Finds stages by name among the plugins of a search path, and trained ones in model files.
class Registry {
 public:
  struct Entry {
    const StageType* type = nullptr;
    const Plugin* plugin = nullptr;
  };
  struct Refusal {
    std::filesystem::path path;
    std::string reason;
  };

  /// Loads the built-in plugins, then those at `paths` and in `DESCRY_PLUGIN_PATH`.
  explicit Registry(const std::vector<std::filesystem::path>& paths = {});

  /// Loads a library, or those in a folder. The libraries in its `on-demand` folder wait until a
  /// name is not found elsewhere.
  void add(const std::filesystem::path& path);

  /// Throws an error at `place` that names near matches, the folders searched and the libraries
  /// refused.
  const Entry& find(const std::string& name, const Place& place = {});
  bool has(const std::string& name) { return entries_.contains(name) || all().contains(name); }
  /// The end of an error about a missing input: the stages that could give it.
  std::string givers_of(const TypeName& type) const;
  /// The default converter between two types, or null.
  const Entry* converter(const TypeName& from, const TypeName& to) const;

  /// Reads the file once, however many pipelines splice it in.
  const Model& model(const std::filesystem::path& path);

  /// Every stage by name, those on demand included.
  const std::map<std::string, Entry>& all();
  const std::vector<Refusal>& refused() const { return refused_; }

 private:
  void add_library(const std::filesystem::path& path);

  std::map<std::string, Entry> entries_;
  std::vector<std::filesystem::path> searched_, on_demand_;
  std::vector<Refusal> refused_;
  std::map<std::filesystem::path, Model> models_;
};

}  // namespace descry
