#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "evaluation/experiment.hpp"

namespace descry {

/// The command line, parsed. `main.cpp` says what each option means and which commands take it.
struct Arguments {
  Request request;
  std::vector<std::string> paths, saved_stages;
  std::string name, out, format = "text";
  std::vector<std::filesystem::path> plugin_paths;

  std::uint64_t seed = 0;
  int threads = 0;
  std::string memory = "4 GB", instruction_set;
  bool json = false, no_cache = false, keep_going = false, force = false, quiet = false;

  bool scene = false, unknown = false, clear = false;
  std::string scene_pipeline, find;
  std::string results, picture, labelled_cloud, view;
};

}  // namespace descry
