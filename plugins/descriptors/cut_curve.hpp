#pragma once

#include <span>
#include <vector>

namespace descry {

/// A point of a cut through a surface: its place along the cut, and its height.
struct CutPoint {
  float along, height;
};

/// A least-squares curve through the points of a cut, over the span that they cover.
class CutCurve {
 public:
  static constexpr int max_degree = 10, max_pieces = 16;

  /// A polynomial if `pieces` is zero, or else a uniform B-spline of that many pieces.
  CutCurve(std::span<const CutPoint> points, int degree, int pieces);

  /// A polynomial's coefficients, constant term first, or the heights of a spline's control points.
  std::vector<double> coefficients() const;
  /// Evenly spaced points from one end to the other.
  std::vector<CutPoint> trace() const;
  double length() const;

 private:
  /// Fills in the `degree + 1` basis functions that are not zero here; returns the first's number.
  int basis(double along, double* values) const;

  int degree_, pieces_;
  double from_, to_;
  /// The basis is over `(along - middle_) * stretch_`, from -1 to 1, where it is well conditioned.
  double middle_, stretch_;
  std::vector<double> weights_;
};

}  // namespace descry
