#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace descry {

/// Bytes by key, kept between runs. Entries that are looked up together lie on one shelf, a folder
/// of chunk files. A chunk is written whole and never changed, so processes share the cache with
/// no locks. Nothing here fails a run: what cannot be read or written is a miss.
class Cache {
 public:
  struct Key {
    static constexpr bool packed = true;
    std::uint64_t shelf = 0, entry = 0;
  };
  struct Usage {
    std::uintmax_t bytes = 0, files = 0;
  };

  /// From `DESCRY_CACHE_DIR`, else the user's cache folder.
  static std::filesystem::path default_folder();
  /// From `DESCRY_CACHE_SIZE`, such as "500 MB", else 10 GB.
  static std::uintmax_t default_limit();

  /// A limit that nothing is ever evicted for.
  static constexpr std::uintmax_t unlimited = UINTMAX_MAX;

  explicit Cache(std::filesystem::path folder = default_folder(),
                 std::uintmax_t limit = default_limit());
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  ~Cache() { close(); }

  std::optional<std::string> get(Key key);
  void put(Key key, std::string_view bytes);
  /// Writes out what has been put, which `get` then finds.
  void flush();
  /// Flushes, and from now on finds what other processes have written too.
  void refresh();
  /// Flushes, and brings the cache within its limit.
  void close();

  /// Removes the chunks used longest ago until at most `limit` bytes are left.
  Usage trim(std::uintmax_t limit) const;
  const std::filesystem::path& folder() const { return folder_; }
  std::uintmax_t limit() const { return limit_; }
  /// Why something could not be written, if so.
  std::string trouble();

 private:
  struct Entry {
    static constexpr bool packed = true;
    std::uint64_t key = 0, offset = 0, size = 0, checksum = 0;
  };
  /// A chunk in the making.
  struct Batch {
    std::string bytes;
    std::vector<Entry> entries;

    std::size_t size() const { return bytes.size() + entries.size() * sizeof(Entry); }
  };
  struct Shelf {
    std::vector<std::filesystem::path> chunks;
    std::vector<bool> touched;
    std::unordered_multimap<std::uint64_t, std::pair<std::size_t, Entry>> entries;
    Batch pending;

    void add_chunk(const std::filesystem::path& path, const std::vector<Entry>& index);
  };
  using Clock = std::chrono::steady_clock;

  static std::vector<Entry> read_index(const std::filesystem::path& chunk);
  std::filesystem::path shelf_folder(std::uint64_t shelf) const;
  Shelf& open(std::uint64_t shelf);
  /// Writes out a shelf's batch. Other threads go on meanwhile if it is given the lock.
  void write_batch(std::uint64_t shelf, std::unique_lock<std::mutex>* lock = nullptr);
  void write_pending();

  std::filesystem::path folder_;
  std::uintmax_t limit_;
  std::mutex mutex_;
  std::map<std::uint64_t, Shelf> shelves_;
  std::uintmax_t pending_bytes_ = 0, written_ = 0, written_at_trim_ = 0;
  Clock::time_point started_ = Clock::now(), flushed_ = started_;
  std::string trouble_;
};

}  // namespace descry
