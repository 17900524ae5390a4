#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace descry {

/// Tables of bytes for the length of one run: in memory up to a budget, then in a nameless file
/// that goes with the process.
class Scratch {
 public:
  struct Key {
    int table = 0;
    std::uint32_t row = 0;
  };

  Scratch(std::size_t budget, std::size_t rows) : budget_(budget), rows_(rows) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  void put(Key key, std::string bytes);
  /// For what can be made again: kept only while under half the budget is spent.
  void offer(Key key, std::string bytes);
  std::optional<std::string> get(Key key) const;
  /// Zero if there is no such entry.
  std::size_t size_of(Key key) const { return find(key).size; }

 private:
  /// Small, since a study may have tens of millions.
  struct Entry {
    std::uint64_t size : 63 = 0;
    bool is_spilled : 1 = false;
    /// An offset in the file, or else a position in `held_`.
    std::uint64_t place = 0;
  };

  Entry find(Key key) const;
  std::uint64_t spill(std::string_view bytes);

  std::size_t budget_, rows_, spent_ = 0;
  int file_ = -1;
  std::uint64_t file_size_ = 0;
  mutable std::mutex mutex_;
  std::unordered_map<int, std::vector<Entry>> tables_;
  std::deque<std::string> held_;
};

}  // namespace descry
