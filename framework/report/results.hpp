#pragma once

#include "evaluation/evaluate.hpp"
#include "report/json.hpp"

namespace descry {

/// Raised when a key of `results.json` changes its meaning or goes away.
inline constexpr int results_format = 1;

/// `samples`, `failed`, `stages` and `notes`: what every command that runs stages reports.
Json run_summary(const Run& run, const std::vector<std::string>& notes);

/// What `results.json` holds.
Json results_of(const Evaluation& evaluation);

}  // namespace descry
