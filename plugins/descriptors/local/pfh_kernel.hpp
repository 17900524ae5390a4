#pragma once

#include <cstdint>
#include <span>

#include "local/pair_kernel.hpp"

namespace descry {

/// Sites are counted for this many at a time, each in a 16-bit lane.
constexpr std::size_t site_batch = 16;
/// Counters exist in this many copies, so that a run of equal codes is not one chain of waits.
constexpr std::size_t counter_copies = 2 * PairCodes::row_block;

/// For each of the `site_batch` sites from `first` on, counts the pairs with both points within its
/// radius. `counters` is indexed by code, copy and site; the codes' unit is one code's counters.
void count_covered_pairs(const PairCodes& codes, const PointColumns& points,
                         const PointColumns& sites, std::size_t first, float radius,
                         std::uint16_t* counters);

}  // namespace descry
