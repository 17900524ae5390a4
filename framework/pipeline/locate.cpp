#include "pipeline/locate.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "registry/installation.hpp"

namespace descry {

namespace fs = std::filesystem;

fs::path locate_pipeline(const std::string& name, const Place& place) {
  const fs::path folder = place.document ? place.document->folder : "";
  for (const fs::path& path :
       {folder / name, folder / (name + ".yaml"), folder / (name + ".yml"),
        fs::path(shipped_pipeline(name)), builtin_pipeline_folder() / name}) {
    std::error_code absent;
    if (fs::is_regular_file(path, absent) &&
        !(place.document && fs::equivalent(path, place.document->name, absent))) {
      return path;
    }
  }
  const std::string hint = suggestion(name, shipped_pipelines());
  throw place.error(fmt::format("there is no file or shipped pipeline \"{}\"{}", name,
                                hint.empty() ? "; `descry pipelines` lists them" : hint));
}

std::string shipped_pipeline(const std::string& name) {
  return builtin_pipeline_folder() / (name + ".yaml");
}

std::vector<std::string> shipped_pipelines() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(builtin_pipeline_folder())) {
    if (entry.path().extension() == ".yaml") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace descry
