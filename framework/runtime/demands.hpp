#pragma once

#include <map>
#include <vector>

#include "runtime/job.hpp"

namespace descry {

/// What is asked of learners, by learning and training set.
struct Demand {
  bool keeps_state = false;
  std::vector<Trial*> trials;
};
using Demands = std::map<std::pair<int, int>, Demand>;

/// Asks for the state of every learner that a node depends on.
void demand_states(const Run& run, int node, int set, Demands& demands);

/// What must be fitted before the demands' learners can be, such as codebooks before classifiers.
Demands prerequisites(const Run& run, const Demands& demands);

/// Meets what it can from earlier fits and from the cache, and leaves the rest.
void drop_what_is_known(Run& run, Demands& demands);

}  // namespace descry
