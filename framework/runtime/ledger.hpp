#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "runtime/data.hpp"
#include "runtime/stopwatch.hpp"

namespace descry {

struct Failure {
  /// Empty when a learner could not be fitted.
  std::string sample;
  std::string stage, reason;

  std::string message() const;
  auto operator<=>(const Failure&) const = default;
  void fields(auto& archive) { archive(sample, stage, reason); }
};

/// The work done for one node.
struct Tally {
  std::size_t calls = 0, fits = 0;
  /// Samples for which the cache spared the call.
  std::size_t cached = 0;
  double seconds = 0;
};

/// What happened in a run. Safe to use from many threads.
class Ledger {
 public:
  Ledger(const Plan& plan, std::size_t samples, bool keep_going);

  /// Is told of each failure before anything else follows from it.
  std::function<void(std::size_t sample, const Failure&)> on_failure;

  void called(int node, std::uint32_t sample, std::size_t calls, double seconds);
  /// Listing and fingerprinting are the source's work too, though they load nothing.
  void surveyed(double seconds);
  void fitted(int learning, double seconds);
  /// The cache gave the node's result, so neither it nor those above it had to run.
  void spared(int node, std::uint32_t sample);
  void fail(std::size_t sample, Failure failure);
  void note(const std::string& text);

  bool should_stop() const { return should_stop_; }
  /// Unless the run keeps going, throws the failure of the earliest sample.
  void stop_on_failure() const;

  Tally tally(int node) const;
  std::vector<Failure> failures() const;
  std::vector<std::string> notes() const;

 private:
  struct Account {
    Tally tally;
    std::vector<bool> computed, spared;
  };

  const Plan& plan_;
  bool keep_going_;
  std::atomic<bool> should_stop_ = false;
  mutable std::mutex mutex_;
  std::vector<Account> accounts_;
  std::vector<Tally> learnings_;
  std::set<std::pair<std::size_t, Failure>> failures_;
  std::set<std::string> notes_;
};

}  // namespace descry
