#pragma once

#include <descry/descry.hpp>

#include "evaluation/experiment.hpp"
#include "runtime/ledger.hpp"
#include "runtime/result.hpp"

namespace descry {

/// A plan that is kept between calls, and run on one cloud from memory at each.
class Runner {
 public:
  /// Names the stages whose results are wanted.
  using Choice = std::function<std::vector<int>(const Wiring&)>;

  struct Outcome {
    /// One for each chosen stage.
    std::vector<Result> results;
    /// A failure's `sample` is the suffix of the item that failed.
    std::vector<Failure> failures;
  };

  Runner(Request request, const LoadOptions& options, const Choice& choose);

  Outcome run(Cloud cloud) const;
  /// Those of the learner behind the first chosen stage.
  const std::vector<std::string>& classes() const;

 private:
  Plan plan_;
  std::vector<int> wanted_;
  int threads_;
};

}  // namespace descry
