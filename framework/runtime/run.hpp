#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>

#include "plan/plan.hpp"
#include "runtime/data.hpp"
#include "runtime/ledger.hpp"
#include "runtime/result.hpp"
#include "runtime/shard.hpp"
#include "store/cache.hpp"
#include "store/scratch.hpp"

namespace descry {

/// Is told how far a run is. `advance` is called from many threads.
struct Progress {
  virtual ~Progress() = default;
  virtual void begin(const std::string& title, std::size_t total, const std::string& unit) = 0;
  virtual void advance(std::size_t count) = 0;
  virtual void end() = 0;
};

/// One part of a run, as its progress shows.
class Phase {
 public:
  Phase(Progress* progress, const std::string& title, std::size_t total, const std::string& unit)
      : progress_(progress) {
    if (progress_) progress_->begin(title, total, unit);
  }
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;
  ~Phase() {
    if (progress_) progress_->end();
  }
  void advance(std::size_t count = 1) const {
    if (progress_) progress_->advance(count);
  }

 private:
  Progress* progress_;
};

struct RunOptions {
  std::uint64_t seed = 0;
  bool keep_going = false;
  /// Bytes for tables and for fits that run side by side.
  std::size_t memory = 4'000'000'000;
  Cache* cache = nullptr;
  Progress* progress = nullptr;
  /// Set in a divided run, whose cache lies in this folder; `shard` is null in its last process.
  const RunFolder* folder = nullptr;
  const Shard* shard = nullptr;
};

/// Samples that a learner is fitted or tested on.
struct SampleSet {
  Members members;
  /// Of their content, labels and groups.
  std::uint64_t digest = 0;
  /// A fit went without some of them, so nothing that follows from it may be cached.
  bool is_incomplete = false;
};

/// A node bound to the training set that its learners are fitted on.
struct Step {
  int node = none;
  /// `none` if no learner is above the node, so that all training sets share the step.
  int set = none;
  /// If not zero, this step only thins the node's value to that many rows for a codebook.
  std::size_t rows = 0;
  std::vector<int> inputs;
  int resolution = none;
  /// A codebook is about to be fitted on its values, and will then encode them.
  bool is_needed_again = false;
};

/// What the passes and jobs of one run share. Steps, sets and fits are added between passes only.
class Run {
 public:
  Run(const Plan& of_plan, const Data& on_data, const RunOptions& with_options);

  const Plan& plan;
  const Data& data;
  const RunOptions options;
  Ledger ledger;
  Scratch scratch;
  std::deque<SampleSet> sets;
  std::deque<Step> steps;
  /// By learning and training set.
  std::map<std::pair<int, int>, Fit> fits;

  int add_set(const Members& members);
  int add_step(int node, int set, std::size_t rows = 0);
  /// The state that a node uses with a training set, if it uses any.
  const Fit* fit_of(int node, int set) const;

  /// Fingerprints every sample, the first time.
  void take_fingerprints();
  /// Fails if the sample is no longer what it was when it was fingerprinted.
  Value load(std::uint32_t sample) const;

  /// A step's result from an earlier pass or, through the cache, an earlier run.
  std::optional<Result> recall(int step, std::uint32_t sample);
  /// Stores a result that was just computed, if it is worth that.
  void remember(int step, std::uint32_t sample, const Result& result);
  /// Puts a result into the step's table, where a job finds it.
  void hold(int step, std::uint32_t sample, const Result& result);
  std::size_t held_size(int step, std::uint32_t sample) const;

  /// Where the cache keeps what follows from a key, in this build, instruction set and seed.
  std::uint64_t shelf(std::uint64_t key) const { return digest(salt_, key); }
  Cache* cache_for(int set) const;
  /// Failures are tried again in a later run, except by the processes of one divided run.
  bool stores_failures() const { return options.folder && options.keep_going; }

 private:
  std::optional<Cache::Key> cache_key(int step, std::uint32_t sample) const;
  std::uint64_t sample_key(std::uint32_t sample) const;
  void share_failures();

  std::uint64_t salt_ = 0;
  std::vector<std::uint64_t> fingerprints_, sample_keys_;
  std::map<std::tuple<int, int, std::size_t>, int> step_index_;
};

}  // namespace descry
