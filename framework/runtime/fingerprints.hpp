#pragma once

#include "runtime/run.hpp"

namespace descry {

/// An unreadable sample gets a number that no content has; loading it then tells what is wrong.
std::uint64_t fingerprint_of(const Data& data, const Node& source, std::size_t sample);

/// Those of all samples. Shards take a share each, so that they do not all read all the data.
std::vector<std::uint64_t> fingerprints_of(const Data& data, const Node& source,
                                           const RunOptions& options);

}  // namespace descry
