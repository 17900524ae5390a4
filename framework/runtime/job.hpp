#pragma once

#include "runtime/answers.hpp"
#include "runtime/pass.hpp"

namespace descry {

/// A classifier's node, to be fitted on one sample set and tried on another.
struct Trial {
  int node = none;
  int train = none, test = none;
  Answers answers = {};
};

/// Sibling learners on one training set: their fit, then their answers.
struct Job {
  struct Sibling {
    int learning = none;
    /// Whether later passes need the state.
    bool keeps_state = false;
    std::vector<Trial*> trials;
  };

  int set = none;
  std::vector<Sibling> siblings;
  /// The table of training rows.
  Want rows;

  /// Needs the tables of the rows and of each trial's inputs. Says whether what follows from
  /// the fit may be cached.
  bool run(Run& run) const;
};

Cache::Key fit_key(const Run& run, int learning, int set);
Cache::Key answers_key(const Run& run, const Trial& trial);

}  // namespace descry
