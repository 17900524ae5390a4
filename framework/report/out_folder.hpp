#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace descry::report {

struct OutFile {
  std::string name, bytes;
  /// In place of `bytes`, for a file too large to hold.
  std::function<void(std::ostream&)> stream;
};

/// The folder of `--out`. It gets all of a run's files or none, and loses none unasked.
struct OutFolder {
  std::filesystem::path path;
  bool may_replace = false;

  /// Throws if files of these names could not be written, and leaves no trace.
  void check(const std::vector<std::string>& names) const;
  /// A file that already holds the very bytes is left alone.
  void write(std::vector<OutFile> files) const;
};

}  // namespace descry::report
