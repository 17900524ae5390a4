#pragma once

// All that a file of stages needs to include. See `shapes.hpp` for how to write one.

#include <descry/abi.hpp>
#include <descry/cloud.hpp>
#include <descry/features.hpp>
#include <descry/shapes.hpp>

namespace descry::detail {

/// The stages of this library alone: hidden, so that each plugin has a list of its own.
[[gnu::visibility("hidden")]] inline std::vector<StageType (*)()>& library_stages() {
  static std::vector<StageType (*)()> stages;
  return stages;
}

template <class... S>
bool enlist() {
  (library_stages().push_back(&describe<S>), ...);
  return true;
}

}  // namespace descry::detail

/// Adds a stage to the plugin that its file is linked into.
#define DESCRY_STAGE(Stage) \
  [[maybe_unused]] static const bool descry_enlisted_##Stage = descry::detail::enlist<Stage>();

/// Makes the library a plugin: its name, its version, and any stages not added by `DESCRY_STAGE`.
/// Write it once, outside any namespace.
#define DESCRY_PLUGIN(plugin_name, plugin_version, ...)                                        \
  [[maybe_unused]] static const bool descry_enlisted = descry::detail::enlist<__VA_ARGS__>();  \
  extern "C" [[gnu::visibility("default")]] const descry::PluginDescriptor descry_plugin{      \
      .name = {plugin_name}, .version = {plugin_version}};                                     \
  extern "C" [[gnu::visibility("default")]] void descry_stages(                                \
      std::vector<descry::StageType>& stages) {                                                \
    for (const auto describe : descry::detail::library_stages()) stages.push_back(describe()); \
  }
