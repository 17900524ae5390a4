#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <descry/setting.hpp>

namespace descry {

/// The file that a name means: one beside the file that names it (but not that very file) or in the
/// working directory, or else a shipped one.
std::filesystem::path locate_pipeline(const std::string& name, const Place& place = {});
/// The shipped file, whatever the working directory holds.
std::string shipped_pipeline(const std::string& name);
/// The names of the shipped pipelines and studies.
std::vector<std::string> shipped_pipelines();

}  // namespace descry
