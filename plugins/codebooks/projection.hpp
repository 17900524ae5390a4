#pragma once

#include <descry/distances.hpp>
#include <descry/random.hpp>

namespace descry {

/// Gives a row's coordinates along principal axes, the one of greatest variance first.
class Projection {
 public:
  Projection() = default;
  /// Has `count` axes, or `columns` if that is less. One along which nothing varies gives 0.
  Projection(Rows rows, std::size_t columns, std::size_t count, bool whiten, Random random);

  std::size_t columns() const { return mean_.size(); }
  Matrix operator()(Rows rows) const { return dot_products(rows_of(centred(rows)), axes_); }

  void fields(auto& archive) { archive(mean_, axes_); }

 private:
  Matrix centred(Rows rows) const;

  std::vector<float> mean_;
  PackedRows axes_;
};

}  // namespace descry
