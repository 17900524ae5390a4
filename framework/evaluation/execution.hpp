#pragma once

#include "evaluation/experiment.hpp"
#include "runtime/pass.hpp"
#include "store/model.hpp"

namespace descry {

/// One pipeline on its plain path, fitted on the data's training side if it has learners. This is
/// what `run`, `train` and `predict` do.
class Execution {
 public:
  /// Plans the stages with the given ids, or the last one. Under `tune`, the best candidate is
  /// used.
  Execution(const Experiment& experiment, const Data& data,
            const std::vector<std::string>& stage_ids, const RunOptions& options);

  /// Gives the sink each sample's result for each planned stage.
  void stream(const std::string& title, const Sink& sink);
  /// The classes that the predictions of a planned stage count.
  const std::vector<std::string>& classes(std::size_t stage) const;
  /// Needs the last stage to be planned.
  Model model() const;

  const Wiring& wiring() const { return experiment_.wirings.front()[chosen_]; }
  const Coordinates& tuned() const {
    return experiment_.variants.front().candidates[chosen_].tuned;
  }
  const Node& node(std::size_t stage) const { return plan_.nodes[paths_[chosen_].wanted[stage]]; }
  const Run& run() const { return *run_; }

 private:
  struct Path {
    std::vector<int> wanted, stage_nodes;
  };

  const Experiment& experiment_;
  Plan plan_;
  /// One for each candidate.
  std::vector<Path> paths_;
  std::size_t chosen_ = 0;
  std::optional<Run> run_;
  int training_ = none;
};

}  // namespace descry
