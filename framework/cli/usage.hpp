#pragma once

#include <string>
#include <vector>

namespace descry {

/// A command as it is declared to CLI11, whose header is too slow to include in many files.
struct Usage {
  static constexpr const char* common_group = "Common options";

  struct Option {
    /// Empty for a positional argument.
    std::vector<std::string> names;
    /// What it takes, such as "PATH" or "TEXT:{text,dot}"; empty for a flag.
    std::string value;
    std::string help;
    bool is_required = false, is_common = false;
  };

  /// In full, as in "descry plugin new".
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::vector<Usage> commands;

  std::string last_word() const { return name.substr(name.rfind(' ') + 1); }
};

}  // namespace descry
