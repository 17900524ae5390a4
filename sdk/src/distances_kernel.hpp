#pragma once

#include <descry/distances.hpp>

namespace descry::detail {

/// How many rows of `a` the kernels take at a time.
constexpr std::size_t distance_block = 96;

float squared_norm(const float* row, std::size_t columns);
void add_block_products(Rows a, const PackedRows& b, float factor, MutableRows sums,
                        std::size_t count);
void block_distances(Rows a, const PackedRows& b, MutableRows distances, std::size_t count);

}  // namespace descry::detail
