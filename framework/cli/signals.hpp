#pragma once

#include "store/cache.hpp"

namespace descry {

/// Makes Ctrl-C end the program at once, a crash name its stage and sample, and a closed pipe or a
/// file size limit an ordinary error. Call it before any thread starts.
void handle_signals();

/// The cache whose finished work an interruption must write out first, or null.
void save_on_interruption(Cache* cache);

}  // namespace descry
