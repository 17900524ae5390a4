#pragma once

#include "evaluation/evaluate.hpp"

namespace descry {

/// How many fits the study makes for each of its splits, over all its seeds.
std::size_t fits_per_split(const PlannedExperiment& planned, const EvaluationSpec& spec);

/// Refuses a study whose answers and indices alone would outgrow the memory. It reads no sample.
void check_size(const Experiment& experiment, const PlannedExperiment& planned, const Data& data,
                std::size_t memory);

}  // namespace descry
