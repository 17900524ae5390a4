#include "cli/session.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/signals.hpp"
#include "store/bytes.hpp"

namespace descry {

Registry load_registry(const Arguments& arguments) {
  for (const std::filesystem::path& path : arguments.plugin_paths) {
    if (!std::filesystem::exists(path))
      throw UsageError("--plugin-path: there is no " + path.string());
  }
  Registry registry(arguments.plugin_paths);
  for (const auto& [path, reason] : registry.refused()) {
    const std::string message = fmt::format("refused {}: {}", path.string(), reason);
    if (std::ranges::count(arguments.plugin_paths, path) > 0) throw UsageError(message);
    tell(message);
  }
  return registry;
}

std::filesystem::path run_folder(const Arguments& arguments) {
  return std::filesystem::path(arguments.out) / "shards";
}

Session::Session(const Arguments& arguments, bool uses_cache)
    : options{.seed = arguments.seed,
              .keep_going = arguments.keep_going,
              .memory = parse_bytes(arguments.memory, "--memory"),
              .progress = arguments.quiet ? nullptr : &progress_} {
  if (!arguments.out.empty() && RunFolder(run_folder(arguments)).exists()) {
    options.folder = &folder_.emplace(run_folder(arguments));
    options.cache = &cache_.emplace(folder_->path(), Cache::unlimited);
    folder_->pin_instruction_set();
  } else if (uses_cache && !arguments.no_cache) {
    options.cache = &cache_.emplace();
  }
  save_on_interruption(options.cache);
}

Session::~Session() {
  save_on_interruption(nullptr);
  if (!cache_) return;
  cache_->close();
  if (const std::string trouble = cache_->trouble(); !trouble.empty()) {
    tell("Note: This run was not cached: " + trouble);
  }
}

void tell_trouble(const Json& summary) {
  constexpr std::size_t most_told = 10;
  for (const Json& note : summary["notes"]) tell("Note: " + note.get<std::string>());
  const Json& failed = summary["failed"];
  for (std::size_t i = 0; i < std::min(failed.size(), most_told); ++i) {
    tell(Failure{failed[i]["sample"], failed[i]["stage"], failed[i]["reason"]}.message());
  }
  if (failed.size() > most_told) {
    tell(fmt::format("and {} more failures; --json lists them all", failed.size() - most_told));
  }
}

}  // namespace descry
