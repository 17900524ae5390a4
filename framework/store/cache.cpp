#include "store/cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>

#include <fmt/core.h>

#include <descry/archive.hpp>
#include <descry/files.hpp>

#include "store/bytes.hpp"

// A chunk holds its entries' bytes, then their index, then the size of the index.

namespace descry {
namespace {

namespace fs = std::filesystem;

/// A larger batch would take fresh pages from the system, which cost more than writing it.
constexpr std::size_t most_batch_bytes = 4 << 20;
constexpr std::uintmax_t most_pending_bytes = 32 << 20;
/// Entries over this size are local features or the like, which could fill any cache.
constexpr std::size_t bulky_entry = 64 << 10;
constexpr std::uintmax_t most_bulky_bytes = 5'000'000'000;

std::string read_part(const fs::path& path, std::uintmax_t offset, std::uintmax_t size) {
  std::error_code absent;
  const std::uintmax_t length = fs::file_size(path, absent);
  if (absent || offset > length || size > length - offset) return {};
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
  return file ? bytes : std::string();
}

bool is_hex_name(const std::string& name) {
  return name.size() == 16 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool is_chunk(const fs::path& path) {
  return path.extension() == ".chunk" && is_hex_name(path.stem());
}

/// What a killed process left half written.
bool is_abandoned(const fs::path& path, fs::file_time_type written) {
  return path.filename().string().starts_with(".descry-") && path.extension() == ".partial" &&
         fs::file_time_type::clock::now() - written > std::chrono::hours(1);
}

std::vector<fs::path> paths_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    paths.push_back(at->path());
  }
  return paths;
}

}  // namespace

fs::path Cache::default_folder() {
  for (const auto& [variable, below] : {std::pair{"DESCRY_CACHE_DIR", ""},
                                        {"XDG_CACHE_HOME", "/descry"},
                                        {"HOME", "/.cache/descry"}}) {
    const char* value = std::getenv(variable);
    if (value && *value != '\0') return std::string(value) + below;
  }
  return {};
}

std::uintmax_t Cache::default_limit() {
  const char* size = std::getenv("DESCRY_CACHE_SIZE");
  return parse_bytes(size ? size : "10 GB", "DESCRY_CACHE_SIZE");
}

Cache::Cache(fs::path folder, std::uintmax_t limit) : folder_(std::move(folder)), limit_(limit) {
  if (folder_.empty()) trouble_ = "there is no home folder; set DESCRY_CACHE_DIR";
}

fs::path Cache::shelf_folder(std::uint64_t shelf) const {
  return folder_ / fmt::format("{:016x}", shelf);
}

std::vector<Cache::Entry> Cache::read_index(const fs::path& chunk) try {
  const std::uintmax_t end = fs::file_size(chunk) - sizeof(std::uint64_t);
  const auto size = from_bytes<std::uint64_t>(read_part(chunk, end, sizeof(std::uint64_t)));
  return from_bytes<std::vector<Entry>>(read_part(chunk, end - size, size));
} catch (const std::exception&) {
  return {};
}

void Cache::Shelf::add_chunk(const fs::path& path, const std::vector<Entry>& index) {
  for (const Entry& entry : index) entries.emplace(entry.key, std::pair(chunks.size(), entry));
  chunks.push_back(path);
  touched.push_back(false);
}

Cache::Shelf& Cache::open(std::uint64_t shelf) {
  const auto [at, is_new] = shelves_.try_emplace(shelf);
  if (is_new && !folder_.empty()) {
    for (const fs::path& path : paths_in(shelf_folder(shelf))) {
      if (is_chunk(path)) at->second.add_chunk(path, read_index(path));
    }
  }
  return at->second;
}

std::optional<std::string> Cache::get(Key key) {
  // A damaged entry and its recomputed twin have the same key.
  std::vector<std::pair<fs::path, Entry>> candidates;
  {
    const std::scoped_lock lock(mutex_);
    Shelf& shelf = open(key.shelf);
    for (auto [at, end] = shelf.entries.equal_range(key.entry); at != end; ++at) {
      const auto& [chunk, entry] = at->second;
      candidates.emplace_back(shelf.chunks[chunk], entry);
      if (shelf.touched[chunk]) continue;
      shelf.touched[chunk] = true;
      std::error_code read_only;
      fs::last_write_time(shelf.chunks[chunk], fs::file_time_type::clock::now(), read_only);
    }
  }
  for (const auto& [chunk, entry] : candidates) {
    std::string bytes = read_part(chunk, entry.offset, entry.size);
    if (digest(key.shelf, key.entry, hash_bytes(bytes)) == entry.checksum) return bytes;
  }
  return std::nullopt;
}

void Cache::put(Key key, std::string_view bytes) {
  const std::uint64_t checksum = digest(key.shelf, key.entry, hash_bytes(bytes));
  std::unique_lock lock(mutex_);
  // A run that outgrows the cache would only evict its own entries.
  const std::uintmax_t allowance = bytes.size() <= bulky_entry ? limit_
                                   : limit_ == unlimited       ? most_bulky_bytes
                                                               : limit_ / 2;
  if (!trouble_.empty() || written_ + pending_bytes_ + bytes.size() > allowance) return;
  Batch& batch = open(key.shelf).pending;
  if (bytes.size() > bulky_entry) batch.bytes.reserve(2 * most_batch_bytes);
  batch.entries.push_back({key.entry, batch.bytes.size(), bytes.size(), checksum});
  batch.bytes += bytes;
  pending_bytes_ += bytes.size() + sizeof(Entry);
  if (batch.size() > most_batch_bytes) write_batch(key.shelf, &lock);

  // A killed run loses at most a tenth of its time, while a long one makes few files.
  const auto now = Clock::now();
  const auto patience = std::clamp<Clock::duration>((now - started_) / 10, std::chrono::seconds(1),
                                                    std::chrono::minutes(1));
  if (pending_bytes_ > most_pending_bytes || now - flushed_ > patience) write_pending();
}

void Cache::write_batch(std::uint64_t shelf, std::unique_lock<std::mutex>* lock) {
  Batch batch = std::exchange(open(shelf).pending, {});
  pending_bytes_ -= batch.size();
  written_ += batch.size();
  if (lock) lock->unlock();
  const std::string index = to_bytes(batch.entries);
  batch.bytes += index + to_bytes(std::uint64_t{index.size()});
  std::random_device random;
  const fs::path path = shelf_folder(shelf) / fmt::format("{:08x}{:08x}.chunk", random(), random());
  std::string trouble;
  try {
    write_file(path, batch.bytes);
  } catch (const Error& error) {
    trouble = error.what();
  }
  if (lock) lock->lock();
  if (trouble.empty()) return open(shelf).add_chunk(path, batch.entries);
  trouble_ = trouble;
}

void Cache::write_pending() {
  for (const auto& [name, shelf] : shelves_) {
    if (!shelf.pending.entries.empty()) write_batch(name);
  }
  flushed_ = Clock::now();
  if (written_ - written_at_trim_ > limit_ / 10) {
    trim(limit_);
    written_at_trim_ = written_;
  }
}

void Cache::flush() {
  const std::scoped_lock lock(mutex_);
  write_pending();
}

void Cache::refresh() {
  const std::scoped_lock lock(mutex_);
  write_pending();
  shelves_.clear();
}

void Cache::close() {
  const std::scoped_lock lock(mutex_);
  write_pending();
  if (std::exchange(written_at_trim_, written_) != written_ && limit_ != unlimited) trim(limit_);
}

std::string Cache::trouble() {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

Cache::Usage Cache::trim(std::uintmax_t limit) const {
  std::multimap<fs::file_time_type, std::pair<fs::path, std::uintmax_t>> by_age;
  Usage usage;
  std::error_code error;
  for (const fs::path& shelf : paths_in(folder_)) {
    if (!is_hex_name(shelf.filename())) continue;
    for (const fs::path& path : paths_in(shelf)) {
      const fs::file_time_type used = fs::last_write_time(path, error);
      const std::uintmax_t size = fs::file_size(path, error);
      if (error) continue;
      if (is_abandoned(path, used)) fs::remove(path, error);
      if (!is_chunk(path)) continue;
      by_age.emplace(used, std::pair(path, size));
      usage = {usage.bytes + size, usage.files + 1};
    }
  }
  for (const auto& [used, chunk] : by_age) {
    if (usage.bytes <= limit) break;
    if (!fs::remove(chunk.first, error)) continue;
    usage = {usage.bytes - chunk.second, usage.files - 1};
    fs::remove(chunk.first.parent_path(), error);  // Succeeds only if the shelf is empty.
  }
  return usage;
}

}  // namespace descry
