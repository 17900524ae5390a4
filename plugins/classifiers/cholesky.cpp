#include "cholesky.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include <descry/parallel.hpp>

namespace descry {
namespace {

std::vector<float*> shifted(MutableRows rows, std::size_t columns) {
  std::vector<float*> result;
  for (float* row : rows) result.push_back(row + columns);
  return result;
}

}  // namespace

Triangle::Triangle(std::size_t size) : rows_(size) {
  for (std::size_t i = 0; i < size; ++i) rows_[i].resize(std::min(size, (i / block + 1) * block));
}

std::vector<float*> Triangle::starts(std::size_t begin, std::size_t end) {
  std::vector<float*> result;
  for (std::size_t i = begin; i < end; ++i) result.push_back(rows_[i].data());
  return result;
}

Triangle Triangle::distances(Rows rows, const Scaling& scaling, const PackedRows& packed) {
  Triangle result(rows.size());
  parallel_blocks(rows.size(), block, [&](std::size_t begin, std::size_t end) {
    const Matrix scaled = scaling(rows.subspan(begin, end - begin));
    squared_distances(rows_of(scaled), packed, result.starts(begin, end), end);
    for (std::size_t i = begin; i < end; ++i) result.row(i)[i] = 0;
  });
  return result;
}

void Triangle::add_products(const Matrix& matrix) {
  const std::vector<const float*> rows = rows_of(matrix);
  const PackedRows packed(matrix);
  parallel_blocks(size(), block, [&](std::size_t begin, std::size_t end) {
    add_dot_products(Rows(rows).subspan(begin, end - begin), packed, 1, starts(begin, end), end);
  });
}

Cholesky::Cholesky(std::size_t size, const Fill& fill, double ridge)
    : factor_(size), ridge_(ridge) {
  for (; ridge_ < 1e12; ridge_ *= 10) {
    parallel_blocks(size, Triangle::block, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        fill(i, factor_.row(i).first(i + 1));
        factor_.row(i)[i] += static_cast<float>(ridge_);
      }
    });
    if (factorise()) return;
  }
  throw Error("the kernel matrix cannot be solved; look for extreme values in the vectors");
}

/// A column of blocks at a time, so that nearly all the work is the kernel's.
bool Cholesky::factorise() {
  inverses_.clear();
  for (std::size_t first = 0; first < factor_.size(); first += Triangle::block) {
    const std::size_t width = std::min(Triangle::block, factor_.size() - first);
    const std::vector<float*> rows = factor_.starts(first, factor_.size());
    eliminate(first, rows);

    Eigen::MatrixXd corner = Eigen::MatrixXd::Zero(width, width);
    for (std::size_t i = 0; i < width; ++i) {
      for (std::size_t j = 0; j <= i; ++j) corner(i, j) = rows[i][first + j];
    }
    const Eigen::LLT<Eigen::MatrixXd> root(corner);
    // No true pivot is below the ridge; one far below it is made of round-off.
    const double pivot = root.matrixLLT().diagonal().minCoeff();
    if (root.info() != Eigen::Success || !(pivot * pivot > ridge_ / 2)) return false;
    const Eigen::MatrixXd inverse = root.matrixL().solve(Eigen::MatrixXd::Identity(width, width));
    Matrix rounded(width, width);
    for (std::size_t i = 0; i < width; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        rows[i][first + j] = static_cast<float>(root.matrixLLT()(i, j));
        rounded.row(i)[j] = static_cast<float>(inverse(i, j));
      }
    }
    inverses_.emplace_back(rounded);
    divide(first, MutableRows(rows).subspan(width));
  }
  return true;
}

/// Takes what the solved columns explain off the block of columns that starts at `first`.
void Cholesky::eliminate(std::size_t first, MutableRows rows) const {
  PackedRows solved(std::min(Triangle::block, factor_.size() - first), first);
  for (std::size_t i = 0; i < solved.size(); ++i) solved.set(i, factor_.row(first + i).data());
  add_dot_products(rows, solved, -1, shifted(rows, first));
}

void Cholesky::divide(std::size_t first, MutableRows rows) const {
  const std::vector<float*> parts = shifted(rows, first);
  const Matrix quotients = dot_products(parts, inverses_[first / Triangle::block]);
  for (std::size_t i = 0; i < parts.size(); ++i) std::ranges::copy(quotients.row(i), parts[i]);
}

void Cholesky::forward(Matrix& rows) const {
  const std::vector<float*> starts = rows_of(rows);
  for (std::size_t first = 0; first < factor_.size(); first += Triangle::block) {
    eliminate(first, starts);
    divide(first, starts);
  }
}

void Cholesky::backward(Matrix& rows) const {
  for (std::size_t i = factor_.size(); i-- > 0;) {
    const float* factor = factor_.row(i).data();
    for (std::size_t r = 0; r < rows.rows; ++r) {
      float* x = rows.row(r).data();
      const float solved = x[i] /= factor[i];
      for (std::size_t j = 0; j < i; ++j) x[j] -= solved * factor[j];
    }
  }
}

Matrix Cholesky::solve(Matrix rows) const {
  forward(rows);
  backward(rows);
  return rows;
}

}  // namespace descry
