#pragma once

#include "report/picture/panels.hpp"
#include "runtime/run.hpp"

namespace descry::report {

/// Runs one sample as far as a node, and draws what the node gives. `training` is the set that the
/// node's learners are fitted on, if it has any.
std::vector<picture::Panel> stage_panels(Run& run, int node, int training, std::uint32_t sample);

/// Throws if writing the file would destroy a sample.
void check_is_no_sample(const std::filesystem::path& path, const Data& data);

}  // namespace descry::report
