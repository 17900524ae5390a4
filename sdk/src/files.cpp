#include <unistd.h>

#include <cstdio>
#include <memory>
#include <random>

#include <fmt/core.h>

#include <descry/error.hpp>
#include <descry/files.hpp>

namespace descry {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

Error file_error(std::string_view action, const std::filesystem::path& path,
                 std::error_code cause = {errno, std::generic_category()}) {
  return Error{fmt::format("cannot {} {}: {}", action, path.string(), cause.message())};
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::uintmax_t limit) {
  std::error_code cause;
  const std::uintmax_t size = std::filesystem::file_size(path, cause);
  if (cause) throw file_error("read", path, cause);
  if (size > limit) {
    throw Error(fmt::format("{} has {} bytes, over the limit of {}", path.string(), size, limit));
  }
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw file_error("read", path);
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
  if (std::ferror(file.get()) != 0) throw file_error("read", path);
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes, Durability durability) {
  std::error_code cause;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), cause);
  if (cause) throw file_error("write", path, cause);
  // Renaming would replace a device or a pipe, where the user means to write to it.
  if (std::filesystem::is_other(path, cause)) {
    throw Error(fmt::format("cannot write {}: it is not an ordinary file", path.string()));
  }

  const auto partial = path.parent_path() /
                       fmt::format(".descry-{:08x}{:x}.partial", std::random_device{}(), getpid());
  File file(std::fopen(partial.c_str(), "wbx"));
  if (!file) throw file_error("write", path);
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                       std::fflush(file.get()) == 0 &&
                       (durability == Durability::unsynced || fsync(fileno(file.get())) == 0) &&
                       std::fclose(file.release()) == 0 &&
                       std::rename(partial.c_str(), path.c_str()) == 0;
  if (!written) {
    cause = {errno, std::generic_category()};
    std::remove(partial.c_str());
    throw file_error("write", path, cause);
  }
}

}  // namespace descry
