#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace descry {

/// The values at the indices. No values give none, as for a cloud without colours.
template <class T>
std::vector<T> gathered(const std::vector<T>& values, std::span<const std::uint32_t> indices) {
  std::vector<T> result(values.empty() ? 0 : indices.size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = values[indices[i]];
  return result;
}

}  // namespace descry
