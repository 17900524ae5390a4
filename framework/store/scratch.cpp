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

void Scratch::put(Key key, std::string bytes) {
  bytes.shrink_to_fit();
  const std::scoped_lock lock(mutex_);
  Entry& entry = tables_.try_emplace(key.table, rows_).first->second[key.row];
  if (entry.size > 0) return;
  if (spent_ + bytes.size() > budget_) {
    entry = {bytes.size(), true, spill(bytes)};
  } else {
    entry = {bytes.size(), false, held_.size()};
    spent_ += sizeof(std::string) + bytes.size();
    held_.push_back(std::move(bytes));
  }
}

void Scratch::offer(Key key, std::string bytes) {
  {
    const std::scoped_lock lock(mutex_);
    if (spent_ + bytes.size() > budget_ / 2) return;
  }
  put(key, std::move(bytes));
}

Scratch::Entry Scratch::find(Key key) const {
  const std::scoped_lock lock(mutex_);
  const auto table = tables_.find(key.table);
  return table == tables_.end() ? Entry{} : table->second[key.row];
}

std::optional<std::string> Scratch::get(Key key) const {
  const Entry entry = find(key);
  if (entry.size == 0) return std::nullopt;
  if (!entry.is_spilled) {
    const std::scoped_lock lock(mutex_);
    return held_[entry.place];
  }
  std::string bytes(entry.size, '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t got = pread(file_, bytes.data() + done, bytes.size() - done,
                              static_cast<off_t>(entry.place + done));
    if (got <= 0) throw spill_error();
    done += got;
  }
  return bytes;
}

}  // namespace descry
