#include "cut_curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <Eigen/Cholesky>

namespace descry {

CutCurve::CutCurve(std::span<const CutPoint> points, int degree, int pieces)
    : degree_(degree), pieces_(pieces) {
  const auto [first, last] = std::ranges::minmax(points, {}, &CutPoint::along);
  from_ = first.along, to_ = last.along;
  middle_ = (from_ + to_) / 2;
  // A cut that only grazes the object is taken as level; its noise would give terms of 10^4.
  stretch_ = to_ - from_ < 0.02 ? 0 : 2 / (to_ - from_);

  const int size = degree + std::max(pieces, 1);
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(size, size);
  Eigen::VectorXd right = Eigen::VectorXd::Zero(size);
  std::array<double, max_degree + 1> values{};
  for (const CutPoint point : points) {
    const int start = basis(point.along, values.data());
    for (int i = 0; i <= degree; ++i) {
      right[start + i] += values[i] * point.height;
      for (int j = i; j <= degree; ++j) gram(start + j, start + i) += values[i] * values[j];
    }
  }
  // Where the points leave the curve open, a polynomial stays small and a spline runs level.
  const auto count = static_cast<double>(points.size());
  gram.diagonal().array() += 1e-13 * count;
  for (int i = 1; pieces > 0 && i < size; ++i) {
    gram.block<2, 2>(i - 1, i - 1) += 1e-4 * count * Eigen::Matrix2d{{1, -1}, {-1, 1}};
  }
  const Eigen::VectorXd solution = gram.ldlt().solve(right);
  weights_.assign(solution.begin(), solution.end());
}

int CutCurve::basis(double along, double* values) const {
  const double u = (along - middle_) * stretch_;
  values[0] = 1;
  if (pieces_ == 0) {
    for (int i = 1; i <= degree_; ++i) values[i] = values[i - 1] * u;
    return 0;
  }
  const double place = (u + 1) / 2 * pieces_;
  const int piece = std::clamp(static_cast<int>(place), 0, pieces_ - 1);
  const double t = place - piece;
  for (int order = 1; order <= degree_; ++order) {  // Cox-de Boor, with evenly spaced knots.
    double carried = 0;
    for (int i = 0; i < order; ++i) {
      const double share = values[i] / order;
      values[i] = carried + (i + 1 - t) * share;
      carried = (t + order - 1 - i) * share;
    }
    values[order] = carried;
  }
  return piece;
}

std::vector<double> CutCurve::coefficients() const {
  if (pieces_ > 0) return weights_;
  std::vector<double> result(weights_.size());
  for (int k = degree_; k >= 0; --k) {  // Horner's rule, on polynomials in `along`.
    for (int i = degree_; i > 0; --i) result[i] = stretch_ * (result[i - 1] - middle_ * result[i]);
    result[0] = weights_[k] - stretch_ * middle_ * result[0];
  }
  return result;
}

std::vector<CutPoint> CutCurve::trace() const {
  constexpr int steps = 48;
  std::vector<CutPoint> points;
  std::array<double, max_degree + 1> values{};
  for (int step = 0; step <= steps; ++step) {
    const double along = from_ + (to_ - from_) * step / steps;
    const int start = basis(along, values.data());
    double height = 0;
    for (int i = 0; i <= degree_; ++i) height += weights_[start + i] * values[i];
    points.push_back({static_cast<float>(along), static_cast<float>(height)});
  }
  return points;
}

double CutCurve::length() const {
  const std::vector<CutPoint> points = trace();
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    sum +=
        std::hypot(points[i].along - points[i - 1].along, points[i].height - points[i - 1].height);
  }
  return sum;
}

}  // namespace descry
