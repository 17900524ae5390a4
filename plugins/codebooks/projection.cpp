#include "projection.hpp"

#include <algorithm>

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include <descry/error.hpp>

namespace descry {
namespace {

/// Eigen's matrices are column-major, so the rows become columns.
Eigen::MatrixXd as_columns(const Matrix& rows) {
  return Eigen::Map<const Eigen::MatrixXf>(rows.values.data(), rows.columns, rows.rows)
      .cast<double>();
}

Matrix as_rows(const Eigen::MatrixXd& columns) {
  Matrix rows(columns.cols(), columns.rows());
  std::copy_n(columns.data(), columns.size(), rows.values.begin());
  return rows;
}

/// Orthonormal rows that span the data's leading axes, by subspace iteration (Halko et al., 2011).
Matrix leading_subspace(const Matrix& data, std::size_t count, Random& random) {
  if (2 * count >= data.columns) {
    return as_rows(Eigen::MatrixXd::Identity(data.columns, data.columns));
  }
  Matrix basis(count, data.columns);
  for (float& value : basis.values) value = static_cast<float>(random.normal());
  const PackedRows by_column(transposed(data));
  for (int round = 0; round < 5; ++round) {
    const Matrix scores = transposed(dot_products(rows_of(data), PackedRows(basis)));
    const Eigen::MatrixXd grown = as_columns(dot_products(rows_of(scores), by_column));
    basis = as_rows(grown.householderQr().householderQ() *
                    Eigen::MatrixXd::Identity(data.columns, count));
  }
  return basis;
}

}  // namespace

Projection::Projection(Rows rows, std::size_t columns, std::size_t count, bool whiten,
                       Random random) {
  if (columns == 0) return;
  std::vector<double> sums(columns);
  for (const float* row : rows) {
    for (std::size_t k = 0; k < columns; ++k) sums[k] += row[k];
  }
  for (const double sum : sums) mean_.push_back(static_cast<float>(sum / rows.size()));

  count = std::min(count, columns);
  const Matrix data = centred(rows);
  const Matrix basis = leading_subspace(data, count + count / 4 + 10, random);
  const Eigen::MatrixXd scores = as_columns(dot_products(rows_of(data), PackedRows(basis)));
  if (!scores.allFinite()) throw Error("the values are too large for PCA; scale them down first");
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scores * scores.transpose() /
                                                              rows.size());
  const Eigen::VectorXd variances = solver.eigenvalues().reverse();
  Eigen::MatrixXd axes = as_columns(basis) * solver.eigenvectors().rightCols(count);
  axes.rowwise().reverseInPlace();
  for (std::size_t i = 0; i < count; ++i) {
    const bool varies = variances[i] > std::max(1e-11 * variances[0], 1e-60);
    const bool points_back = -axes.col(i).minCoeff() > axes.col(i).maxCoeff();
    const double length = !varies ? 0 : whiten ? 1 / std::sqrt(variances[i]) : 1;
    axes.col(i) *= points_back ? -length : length;
  }
  axes_ = PackedRows(as_rows(axes));
}

Matrix Projection::centred(Rows rows) const {
  Matrix result(rows.size(), columns());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::transform(rows[i], rows[i] + columns(), mean_.begin(), result.row(i).begin(),
                   std::minus());
  }
  return result;
}

}  // namespace descry
