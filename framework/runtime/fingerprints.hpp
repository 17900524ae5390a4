#pragma once

#include "runtime/run.hpp"

namespace descry {

/// Those of all samples. Shards take a share each, so that they do not all read all the data.
std::vector<std::uint64_t> fingerprints_of(Run& run);

}  // namespace descry
