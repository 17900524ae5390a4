#include <algorithm>

#include <Eigen/Cholesky>

#include "patches.hpp"

namespace descry {
namespace {

/// Least squares that gives less and less weight to the rows that fit badly.
struct RobustFit {
  Eigen::VectorXd coefficients;
  std::vector<float> errors;

  RobustFit(const Eigen::MatrixXd& terms, const Eigen::VectorXd& targets) : errors(targets.size()) {
    Eigen::VectorXd weights = Eigen::VectorXd::Ones(targets.size());
    for (int round = 0; round < 3; ++round) {
      const Eigen::MatrixXd weighted = weights.asDiagonal() * terms;
      Eigen::MatrixXd products = 1e-6 * Eigen::MatrixXd::Identity(terms.cols(), terms.cols());
      for (Eigen::Index i = 0; i < terms.cols(); ++i) {
        for (Eigen::Index j = 0; j <= i; ++j) products(i, j) += weighted.col(i).dot(terms.col(j));
      }
      coefficients = products.llt().solve(weighted.transpose() * targets);
      const Eigen::ArrayXd misses = (terms * coefficients - targets).array().abs();
      std::ranges::copy(misses.cast<float>().eval(), errors.begin());
      const double usual = 2 * quantiles(errors, std::array{0.5F})[0] + 1e-6;
      weights = (1 + (misses / usual).square()).inverse();
    }
  }

  std::vector<float> error_quantiles() {
    return quantiles(errors, std::array{0.25F, 0.5F, 0.75F, 0.9F});
  }
};

struct Misfit {
  std::string to = "polynomials";

  static void declare(Declaration<Misfit>& stage) {
    stage.descriptor("misfit",
                     "How far a view lies from smooth surfaces fitted to all of it: logarithms of "
                     "four quantiles of the error. Ignores roll.");
    stage
        .parameter("to", &Misfit::to,
                   "polynomials: depth as one of degree 1, 2, 4 and 6, with errors relative to the "
                   "view's size. sphere: its radius and the errors, as true lengths.")
        .one_of({"polynomials", "sphere"});
  }

  Vector operator()(const Patches& shape) const {
    Eigen::ArrayX3d points(shape.points.size(), 3);
    for (Eigen::Index i = 0; const auto [x, y, z] : shape.points) points.row(i++) << x, y, z;
    return to == "sphere" ? from_sphere(points, shape.unit) : from_polynomials(points);
  }

 private:
  /// Keeps the logarithm of a perfect fit near that of a very good one.
  static constexpr float least_error = 0.0025F;

  static Vector from_sphere(const Eigen::ArrayX3d& points, float unit) {
    // |p|^2 = 2 c . p + (r^2 - |c|^2) is linear in its unknowns.
    Eigen::MatrixXd terms = Eigen::MatrixXd::Ones(points.rows(), 4);
    terms.leftCols(3) = 2 * points;
    RobustFit fit(terms, points.square().rowwise().sum());
    const double square = fit.coefficients[3] + fit.coefficients.head(3).squaredNorm();
    const auto radius = static_cast<float>(std::sqrt(std::max(square, 1e-3)));
    constexpr float as_good_as_flat = 4;
    Vector result{{std::min(radius, as_good_as_flat)}};
    for (const float error : fit.error_quantiles()) {
      result.values.push_back(error / (2 * radius) + least_error);
    }
    for (float& length : result.values) length = std::log(length) + std::log(unit);
    return result;
  }

  static Vector from_polynomials(const Eigen::ArrayX3d& points) {
    // The products of x and z by rising degree: those of each degree come from the one before.
    const auto count_up_to = [](int degree) { return (degree + 1) * (degree + 2) / 2; };
    constexpr std::array degrees{1, 2, 4, 6};
    Eigen::ArrayXXd terms = Eigen::ArrayXXd::Ones(points.rows(), count_up_to(degrees.back()));
    for (int degree = 1; degree <= degrees.back(); ++degree) {
      const int first = count_up_to(degree - 1);
      terms.middleCols(first, degree) =
          terms.middleCols(first - degree, degree).colwise() * points.col(0);
      terms.col(first + degree) = terms.col(first - 1) * points.col(2);
    }
    Vector result;
    for (const int degree : degrees) {
      RobustFit fit(terms.leftCols(count_up_to(degree)), points.col(1));
      for (const float error : fit.error_quantiles())
        result.values.push_back(std::log(error + least_error));
    }
    return result;
  }
};

DESCRY_STAGE(Misfit)

}  // namespace
}  // namespace descry
