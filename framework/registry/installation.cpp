#include "registry/installation.hpp"

#include <boost/dll/runtime_symbol_info.hpp>

namespace descry {
namespace {

std::filesystem::path library_folder() {
  return std::filesystem::canonical(boost::dll::this_line_location()).parent_path();
}

}  // namespace

std::filesystem::path builtin_plugin_folder() { return library_folder() / "descry/plugins"; }

std::filesystem::path builtin_pipeline_folder() {
  return library_folder().parent_path() / "share/descry/pipelines";
}

}  // namespace descry
