#pragma once

#include <cstddef>
#include <cstdint>

namespace descry {

/// Writes the floor of each value times `scale`, kept within 10^9 of zero.
void scaled_floors(const float* values, std::size_t count, float scale, std::int32_t* floors);

}  // namespace descry
