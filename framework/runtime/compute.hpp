#pragma once

#include "runtime/run.hpp"

namespace descry {

/// Calls a step's stage on one sample. `results` gives those of the step's inputs, by step. A
/// failure goes into the ledger and leaves an item with no value, which later stages pass on.
Result compute(Run& run, int step, std::uint32_t sample,
               const std::function<const Result&(int)>& results);

/// Throws if a stage's result holds NaN or infinity, which no learner must see.
void check_finite(const Value& value);

}  // namespace descry
