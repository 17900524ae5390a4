#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <descry/stage_type.hpp>

namespace descry {

struct Plugin {
  std::string name, version;
  std::filesystem::path path;
  /// A hash of the library's file: another build gives another number.
  std::uint64_t build = 0;
  std::vector<StageType> stages;
};

/// Checks the descriptor in the file, and only then loads it. Throws an `Error` that says why a
/// library is refused. A plugin is never unloaded, since its values and exceptions may outlive it.
const Plugin& load_plugin(const std::filesystem::path& path);

/// A hash of the SDK's and the framework's libraries.
std::uint64_t framework_build();

}  // namespace descry
