#pragma once

#include <functional>

#include "scaling.hpp"

namespace descry {

/// The lower half of a square matrix. Each row runs on to the end of its diagonal block.
class Triangle {
 public:
  static constexpr std::size_t block = 96;

  explicit Triangle(std::size_t size);
  /// The squared distances between all of the rows, once scaled. `packed` holds them scaled.
  static Triangle distances(Rows rows, const Scaling& scaling, const PackedRows& packed);
  /// Adds the dot products between all of the matrix's rows.
  void add_products(const Matrix& matrix);

  std::size_t size() const { return rows_.size(); }
  std::span<float> row(std::size_t i) { return rows_[i]; }
  std::span<const float> row(std::size_t i) const { return rows_[i]; }
  /// The element on either side of the diagonal.
  float at(std::size_t i, std::size_t j) const { return i < j ? rows_[j][i] : rows_[i][j]; }
  /// Where each of the rows from `begin` to `end` starts.
  std::vector<float*> starts(std::size_t begin, std::size_t end);

 private:
  std::vector<std::vector<float>> rows_;
};

/// The factor L of A + ridge I = L L', where A is symmetric and has no negative eigenvalue.
class Cholesky {
 public:
  /// Writes a row of A up to its diagonal.
  using Fill = std::function<void(std::size_t i, std::span<float> row)>;

  /// Raises the ridge tenfold as often as round-off makes it necessary.
  Cholesky(std::size_t size, const Fill& fill, double ridge);

  double ridge() const { return ridge_; }
  // Each replaces every row b of the matrix, by the solution of:
  void forward(Matrix& rows) const;   ///< L x = b
  void backward(Matrix& rows) const;  ///< L' x = b
  Matrix solve(Matrix rows) const;    ///< L L' x = b

 private:
  bool factorise();
  void eliminate(std::size_t first, MutableRows rows) const;
  void divide(std::size_t first, MutableRows rows) const;

  Triangle factor_;
  /// Of the diagonal blocks.
  std::vector<PackedRows> inverses_;
  double ridge_;
};

}  // namespace descry
