#pragma once

#include <descry/distances.hpp>
#include <descry/random.hpp>

namespace descry {

/// Up to `count` centres; fewer only if there are fewer distinct rows. There must be a row, and the
/// rows should come in random order.
Matrix kmeans(Rows rows, std::size_t columns, std::size_t count, Random random);

}  // namespace descry
