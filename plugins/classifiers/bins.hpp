#pragma once

#include "table.hpp"

namespace descry {

/// A table stored by columns, each value reduced to one of up to 256 ordered bins. A tree then
/// sorts by counting. Columns with no more distinct values than that lose nothing.
class Bins {
 public:
  static constexpr std::size_t count = 256;

  Bins(const Table& table, std::uint64_t seed);

  std::size_t columns() const { return edges_.rows; }
  const std::uint8_t* column(std::size_t k) const { return &bins_[k * rows_]; }
  /// A value midway between two bins of a column: those in `low` do not exceed it.
  float threshold(std::size_t k, int low, int high) const;

 private:
  std::size_t rows_;
  std::vector<std::uint8_t> bins_;
  /// The greatest value of each bin.
  Matrix edges_;
};

}  // namespace descry
