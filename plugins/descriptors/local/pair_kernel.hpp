#pragma once

#include <cstdint>
#include <vector>

#include <descry/point_tree.hpp>

namespace descry {

/// Puts the three angles between two points with normals (Rusu et al. 2008) into bins.
struct PairBins {
  int bins;
  /// cos(t) |cos(t)| / 4 at each border t between bins of the first angle, from 0 to pi.
  std::vector<float> borders;

  explicit PairBins(int bin_count);
  std::size_t joint_bins() const { return static_cast<std::size_t>(bins) * bins * bins; }
};

/// The pairs of a group's points, the rows, with some of the points that follow them, the columns.
/// An entry is 0 for no pair, or else `unit` times (1 + b1 + bins b2 + bins^2 b3).
struct PairCodes {
  /// Consumers take this many rows at a time; those past the last are zeros.
  static constexpr std::size_t row_block = 4;
  /// Few enough that a byte can count them, and a whole number of vectors.
  static constexpr std::size_t most_columns = 240;

  std::size_t rows = 0, first_column = 0, columns = 0;
  alignas(64) std::int32_t entries[PointTree::leaf_size][most_columns];
};

/// Fills `codes` for its first `rows` points against those from `first_column` on. Each pair nearer
/// than `radius` appears once: in the row of its earlier point.
void code_pairs(const PointColumns& points, std::size_t rows, std::size_t first_column,
                float radius, const PairBins& bins, int unit, PairCodes& codes);

/// Of the points from `from` on, drops those not within the radius of any site from `first` up to
/// `end`.
void keep_covered(PointColumns& points, std::size_t from, const PointColumns& sites,
                  std::size_t first, std::size_t end, float radius);

}  // namespace descry
