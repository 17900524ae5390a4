#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "runtime/ledger.hpp"

namespace descry {

/// The folder through which the processes of one divided run share their work. Nothing in it is
/// ever evicted.
class RunFolder {
 public:
  explicit RunFolder(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  bool exists() const;
  /// Makes this process use the instruction set that the run's first process used, and makes
  /// the folder if this is the first.
  void pin_instruction_set() const;

  /// What follows from a failure is stored here too, so the failure itself must be on record.
  void record(std::uint64_t run, std::size_t sample, const Failure& failure) const;
  std::vector<std::pair<std::size_t, Failure>> failures(std::uint64_t run) const;

 private:
  std::filesystem::path path_;
};

/// One of several processes that each do a share of every phase. None waits for another: it stops
/// where it needs their work, and goes on from there when it is started again.
struct Shard {
  /// Thrown when other shards have yet to finish a phase.
  struct Paused {
    std::string phase;
    std::size_t unfinished = 0;
  };

  RunFolder folder;
  /// From 0.
  std::size_t index = 0, count = 1;

  bool owns(std::size_t item) const { return item % count == index; }
  /// Does this shard's `work` unless that is done, and gives what each shard's work returned.
  /// `key` stands for all that the phase depends on.
  std::vector<std::string> share(const std::string& phase, std::uint64_t key,
                                 const std::function<std::string()>& work) const;
};

}  // namespace descry
