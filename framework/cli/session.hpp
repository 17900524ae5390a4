#pragma once

#include <optional>

#include "cli/arguments.hpp"
#include "cli/progress.hpp"
#include "report/json.hpp"

namespace descry {

/// Loads the plugins, and tells of each library that is refused. One that the command line names
/// as a file is an error.
Registry load_registry(const Arguments& arguments);

/// The cache and the progress display that a command runs stages with.
class Session {
 public:
  explicit Session(const Arguments& arguments, bool uses_cache = true);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  RunOptions options;

 private:
  std::optional<RunFolder> folder_;
  std::optional<Cache> cache_;
  ConsoleProgress progress_;
};

/// Where the processes of a divided run keep their work.
std::filesystem::path run_folder(const Arguments& arguments);

/// Tells the notes and the failures of a `run_summary`.
void tell_trouble(const Json& summary);

}  // namespace descry
