#pragma once

#include "runtime/job.hpp"

namespace descry {

/// Fits every learner that the nodes depend on, so that a pass can run them.
void fit(Run& run, const std::vector<int>& nodes, int set);

/// Fills in the trials' answers, with as few passes over the samples as their learners allow.
void answer(Run& run, std::vector<Trial>& trials);

}  // namespace descry
