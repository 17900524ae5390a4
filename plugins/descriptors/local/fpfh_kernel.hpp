#pragma once

#include <cstdint>
#include <span>

#include "local/pair_kernel.hpp"

namespace descry {

/// A tally is a histogram in bytes, whose width is a multiple of this.
constexpr std::size_t tally_step = 32;
/// Histograms in floats lie a multiple of this apart.
constexpr std::size_t histogram_step = 40;

/// For each code, adds the `width` bytes at that place in `votes` to the tally of its row and to
/// that of its column. The tallies need not start as zeros.
void tally_pairs(const PairCodes& codes, const std::uint8_t* votes, std::size_t width,
                 std::uint8_t* row_tallies, std::uint8_t* column_tallies);

/// Adds one tally to the histogram of each slot.
void add_tallies(const std::uint8_t* tallies, std::size_t width,
                 std::span<const std::uint32_t> slots, float* histograms, std::size_t stride);

/// Sums the neighbours' histograms in proportion to 1 / squared distance.
void blend_histograms(Vec3 centre, const PointColumns& near, float radius, const float* histograms,
                      std::size_t stride, std::span<float> blend);

}  // namespace descry
