#include "store/scratch.hpp"

#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include <fmt/core.h>

#include <descry/error.hpp>

namespace descry {
namespace {

/// Not /tmp, which is often memory itself.
std::string spill_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder ? folder : "/var/tmp";
}

Error spill_error() {
  return Error{
      fmt::format("cannot keep a table in {}: {}; set TMPDIR to a folder with room, or "
                  "raise --memory",
                  spill_folder(), std::generic_category().message(errno))};
}

}  // namespace

Scratch::~Scratch() {
  if (file_ >= 0) close(file_);
}

std::uint64_t Scratch::spill(std::string_view bytes) {
  if (file_ < 0) {
    std::string name = spill_folder() + "/descry-XXXXXX";
    file_ = mkstemp(name.data());
    if (file_ < 0) throw spill_error();
    unlink(name.c_str());
  }
  const std::uint64_t offset = file_size_;
  while (!bytes.empty()) {
    const ssize_t written = write(file_, bytes.data(), bytes.size());
    if (written < 0) throw spill_error();
    bytes.remove_prefix(written);
    file_size_ += written;
  }
  return offset;
}

void Scratch::put(std::uint64_t key, std::string bytes) {
  const std::scoped_lock lock(mutex_);
  if (entries_.contains(key)) return;
  Entry entry{.size = bytes.size()};
  if (spent_ + bytes.size() > budget_) {
    entry.offset = spill(bytes);
  } else {
    bytes.shrink_to_fit();
    spent_ += bytes.size();
    entry.bytes = std::move(bytes);
  }
  entries_.emplace(key, std::move(entry));
}

void Scratch::offer(std::uint64_t key, std::string bytes) {
  {
    const std::scoped_lock lock(mutex_);
    if (spent_ + bytes.size() > budget_ / 2) return;
  }
  put(key, std::move(bytes));
}

std::optional<std::string> Scratch::get(std::uint64_t key) const {
  std::unique_lock lock(mutex_);
  const auto found = entries_.find(key);
  if (found == entries_.end()) return std::nullopt;
  const Entry& entry = found->second;  // Entries neither move nor change.
  lock.unlock();
  if (!entry.bytes.empty()) return entry.bytes;
  std::string bytes(entry.size, '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t got = pread(file_, bytes.data() + done, bytes.size() - done,
                              static_cast<off_t>(entry.offset + done));
    if (got <= 0) throw spill_error();
    done += got;
  }
  return bytes;
}

std::size_t Scratch::size_of(std::uint64_t key) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(key);
  return found == entries_.end() ? 0 : found->second.size;
}

}  // namespace descry
