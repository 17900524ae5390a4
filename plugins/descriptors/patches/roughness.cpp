#include <algorithm>

#include <Eigen/Cholesky>

#include "patches.hpp"

namespace descry {
namespace {

/// The errors of a least-squares fit that gives less and less weight to the rows that fit badly.
std::vector<float> robust_errors(const Eigen::MatrixXd& terms, const Eigen::VectorXd& targets) {
  std::vector<float> errors(targets.size());
  Eigen::VectorXd weights = Eigen::VectorXd::Ones(targets.size());
  for (int round = 0; round < 3; ++round) {
    const Eigen::MatrixXd weighted = weights.asDiagonal() * terms;
    // The small ridge settles what a line, or too few points, leave open.
    Eigen::MatrixXd products = 1e-6 * Eigen::MatrixXd::Identity(terms.cols(), terms.cols());
    for (Eigen::Index i = 0; i < terms.cols(); ++i) {
      for (Eigen::Index j = 0; j <= i; ++j) products(i, j) += weighted.col(i).dot(terms.col(j));
    }
    products.diagonal() *= 1 + 1e-10;
    const Eigen::VectorXd fit = products.llt().solve(weighted.transpose() * targets);
    const Eigen::ArrayXd misses = (terms * fit - targets).array().abs();
    std::ranges::copy(misses.cast<float>().eval(), errors.begin());
    const double usual = 2 * quantiles(errors, std::array{0.5F})[0] + 1e-6;
    weights = (1 + (misses / usual).square()).inverse();
  }
  return errors;
}

struct Roughness {
  std::vector<int> degrees{1, 2, 4, 6};

  static void declare(Declaration<Roughness>& stage) {
    stage.descriptor("roughness",
                     "How far a view's depth lies from polynomials fitted to all of it: for each, "
                     "the logarithms of four quantiles of the error. Ignores roll and size.");
    stage.parameter("degrees", &Roughness::degrees, "Of the polynomials; 1 is a plane.")
        .between(1, 8);
  }

  void validate() const {
    if (degrees.empty()) throw Error("degrees needs at least one number");
  }

  Vector operator()(const Patches& shape) const {
    Eigen::ArrayX3d points(shape.points.size(), 3);
    for (Eigen::Index i = 0; const auto [x, y, z] : shape.points) points.row(i++) << x, y, z;

    // The products of x and z by rising degree: those of each degree come from the one before.
    const auto count_up_to = [](int degree) { return (degree + 1) * (degree + 2) / 2; };
    const int highest = std::ranges::max(degrees);
    Eigen::ArrayXXd terms = Eigen::ArrayXXd::Ones(points.rows(), count_up_to(highest));
    for (int degree = 1; degree <= highest; ++degree) {
      const int first = count_up_to(degree - 1);
      terms.middleCols(first, degree) =
          terms.middleCols(first - degree, degree).colwise() * points.col(0);
      terms.col(first + degree) = terms.col(first - 1) * points.col(2);
    }

    constexpr float least_error = 0.0025F;  // Keeps a perfect fit near a very good one.
    Vector result;
    for (const int degree : degrees) {
      std::vector<float> errors = robust_errors(terms.leftCols(count_up_to(degree)), points.col(1));
      for (const float error : quantiles(errors, std::array{0.25F, 0.5F, 0.75F, 0.9F})) {
        result.values.push_back(std::log(error + least_error));
      }
    }
    return result;
  }
};

DESCRY_STAGE(Roughness)

}  // namespace
}  // namespace descry
