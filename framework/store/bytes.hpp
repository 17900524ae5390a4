#pragma once

#include <cstdint>
#include <string>

namespace descry {

/// Reads "500 MB" or "4 GB". An error calls the text `what`.
std::uintmax_t parse_bytes(const std::string& text, const std::string& what);

/// Refuses work that would hold too many bytes for a `--memory` budget. The error goes on from
/// `what`, and ends in `remedy`.
void require_memory(double bytes, std::size_t budget, const std::string& what,
                    const std::string& remedy);

}  // namespace descry
