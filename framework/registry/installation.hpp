#pragma once

#include <filesystem>

namespace descry {

// Found from where the framework's library lies, so that an installed tree can be moved.

std::filesystem::path builtin_plugin_folder();
std::filesystem::path builtin_pipeline_folder();

}  // namespace descry
