#include <cmath>
#include <numbers>

#include "mixture.hpp"
#include "residual_codebook.hpp"

namespace descry {
namespace {

struct Fisher : ResidualCodebook {
  struct State {
    Projection projection;
    Mixture mixture;
    void fields(auto& archive) { archive(projection, mixture); }
  };

  static void declare(Declaration<Fisher>& stage) {
    stage.codebook("fisher",
                   "The Fisher vector: how the local features' means and spreads differ from those "
                   "of each word, a Gaussian; square roots are taken and the vector has length 1.");
    declare_residuals(stage);
  }

  void validate() const { check_cells(2 * size * dimensions); }

  State fit(const Training<LocalFeatures>& training) const {
    Vocabulary vocabulary = learn_vocabulary(training);
    return {std::move(vocabulary.projection), Mixture::fit(vocabulary.sample, vocabulary.words)};
  }

  Vector operator()(const State& state, const LocalFeatures& features) const {
    const Matrix points = state.projection(checked_rows(features, state.projection.columns()));
    const Mixture::Sums sums = state.mixture.sums(points, shares(features), cell_count());
    const std::size_t words = state.mixture.priors.size(), columns = points.columns;
    Matrix gradients(cell_count() * size, 2 * columns);
    for (std::size_t at = 0; at < sums.weights.size(); ++at) {
      const float scale = 1 / std::sqrt(state.mixture.priors[at % words]);
      const std::span<float> row = gradients.row(at / words * size + at % words);
      for (std::size_t k = 0; k < columns; ++k) {
        row[k] = scale * sums.offsets.row(at)[k];
        row[columns + k] =
            scale * (sums.squares.row(at)[k] - sums.weights[at]) / std::numbers::sqrt2_v<float>;
      }
    }
    return normalised(std::move(gradients.values));
  }
};

DESCRY_STAGE(Fisher)

}  // namespace
}  // namespace descry
