#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "report/json.hpp"
#include "support/folder.hpp"

namespace descry::test {

struct Finished {
  /// The exit status, or 128 plus the signal.
  int status = 0;
  std::string out, err;
};

/// A folder in which to run programs as a user would, with a cache of its own.
class Workplace : public Folder {
 public:
  using Words = std::vector<std::string>;

  std::map<std::string, std::string> environment{{"DESCRY_CACHE_DIR", path() / "cache"}};

  /// Starts any program, found by its path or in `PATH`.
  pid_t start(const Words& command) const;
  Finished wait(pid_t process) const;
  Finished run(const Words& command) const { return wait(start(command)); }

  Finished descry(Words arguments) const { return run(program(std::move(arguments))); }
  /// What `descry ... --json` prints. Throws what it told if it failed.
  Json json(Words arguments) const;

  /// The command line of the built program.
  static Words program(Words arguments);
};

}  // namespace descry::test
