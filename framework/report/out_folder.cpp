#include "report/out_folder.hpp"

#include <cstdlib>
#include <fstream>

#include <fmt/core.h>

#include <descry/error.hpp>
#include <descry/files.hpp>

namespace descry::report {
namespace {

namespace fs = std::filesystem;

/// A hidden folder inside the real one, where files wait until all of them are whole.
class Staging {
 public:
  explicit Staging(const fs::path& folder) {
    std::error_code cause;
    for (fs::path above = folder; !above.empty() && !fs::exists(fs::symlink_status(above, cause));
         above = above.parent_path()) {
      made_.push_back(above);
    }
    fs::create_directories(folder, cause);
    std::string name = folder / ".descry-XXXXXX";
    if (!cause && !mkdtemp(name.data())) cause = {errno, std::generic_category()};
    if (cause) {
      clean_up();
      throw Error(fmt::format("cannot write into {}: {}; choose another --out", folder.string(),
                              cause.message()));
    }
    path = name;
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() { clean_up(); }

  fs::path path;

 private:
  /// The folders that were made for it go too, if they have stayed empty.
  void clean_up() const {
    std::error_code ignored;
    if (!path.empty()) fs::remove_all(path, ignored);
    for (const fs::path& folder : made_) fs::remove(folder, ignored);
  }

  std::vector<fs::path> made_;
};

void check_free(const OutFolder& folder, const std::string& name) {
  std::error_code unknown;
  const fs::file_status status = fs::symlink_status(folder.path / name, unknown);
  if (!fs::exists(status)) return;
  if (!fs::is_regular_file(status) && !fs::is_symlink(status)) {
    throw UsageError(
        fmt::format("{} is in the way; choose another --out", (folder.path / name).string()));
  }
  if (folder.may_replace) return;
  throw UsageError(
      fmt::format("{} holds {}; choose another --out, or add --force", folder.path.string(),
                  name == "results.json" ? "earlier results" : "a file " + name + " already"));
}

void write_into(const fs::path& folder, const OutFile& file) {
  const fs::path path = folder / file.name;
  if (!file.stream) return write_file(path, file.bytes);
  std::ofstream out(path, std::ios::binary);
  file.stream(out);
  out.close();
  if (out) return;
  throw Error(
      fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno)));
}

}  // namespace

void OutFolder::check(const std::vector<std::string>& names) const {
  for (const std::string& name : names) check_free(*this, name);
  const Staging trial(path);
}

void OutFolder::write(std::vector<OutFile> files) const {
  std::erase_if(files, [&](const OutFile& file) {
    std::error_code absent;
    return !file.stream && fs::file_size(path / file.name, absent) == file.bytes.size() &&
           read_file(path / file.name) == file.bytes;
  });
  const Staging staging(path);
  for (const OutFile& file : files) write_into(staging.path, file);
  for (const OutFile& file : files) check_free(*this, file.name);
  for (const OutFile& file : files) fs::rename(staging.path / file.name, path / file.name);
}

}  // namespace descry::report
