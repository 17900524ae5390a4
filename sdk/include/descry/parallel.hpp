#pragma once

#include <cstddef>
#include <functional>

namespace descry {

/// Calls `body(begin, end)` on each block of `block` indices below `count`, using idle cores.
/// The blocks are the same at any thread count, so results kept per block and combined in order are
/// repeatable. While it waits, the caller takes no other sample's work.
void parallel_blocks(std::size_t count, std::size_t block,
                     const std::function<void(std::size_t begin, std::size_t end)>& body);

/// Calls `body(i)` for each `i` below `count`, using idle cores.
inline void parallel_each(std::size_t count, const std::function<void(std::size_t)>& body) {
  parallel_blocks(count, 1, [&](std::size_t i, std::size_t) { body(i); });
}

}  // namespace descry
