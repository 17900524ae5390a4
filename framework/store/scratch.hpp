#pragma once

#include <cstdint>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace descry {

/// Bytes by key for the length of one run: in memory up to a budget, then in a nameless file that
/// goes with the process.
class Scratch {
 public:
  explicit Scratch(std::size_t budget) : budget_(budget) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  void put(std::uint64_t key, std::string bytes);
  /// For what can be made again: kept only while under half the budget is spent.
  void offer(std::uint64_t key, std::string bytes);
  std::optional<std::string> get(std::uint64_t key) const;
  /// Zero if there is no such entry.
  std::size_t size_of(std::uint64_t key) const;

 private:
  struct Entry {
    std::string bytes;
    /// Where the entry lies in the file, if `bytes` is empty.
    std::uint64_t offset = 0, size = 0;
  };

  std::uint64_t spill(std::string_view bytes);

  std::size_t budget_, spent_ = 0;
  int file_ = -1;
  std::uint64_t file_size_ = 0;
  mutable std::mutex mutex_;
  std::unordered_map<std::uint64_t, Entry> entries_;
};

}  // namespace descry
