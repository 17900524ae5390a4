#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/usage.hpp"
#include "evaluation/experiment.hpp"

namespace descry {

/// The command line, parsed. `command_line.hpp` says what each option means and which commands take
/// it.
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

  std::string shard;
  int slurm_tasks = 0;
  std::vector<std::string> sbatch_options;
  /// The command line as it was typed, without the program.
  std::vector<std::string> words;

  std::string kind = "global-descriptor";
  int timeout = 60;
  /// The program's commands and options, for the manual page and for completion.
  Usage usage;
};

}  // namespace descry
