#include "residual_codebook.hpp"

namespace descry {
namespace {

struct Vlad : ResidualCodebook {
  struct State {
    Projection projection;
    Matrix words;
    void fields(auto& archive) { archive(projection, words); }
  };

  static void declare(Declaration<Vlad>& stage) {
    stage.codebook("vlad",
                   "For each k-means word, the sum of its local features' offsets from it; square "
                   "roots are taken and the vector has length 1.");
    declare_residuals(stage);
  }

  void validate() const { check_cells(size * dimensions); }

  State fit(const Training<LocalFeatures>& training) const {
    Vocabulary vocabulary = learn_vocabulary(training);
    return {std::move(vocabulary.projection), std::move(vocabulary.words)};
  }

  Vector operator()(const State& state, const LocalFeatures& features) const {
    const Matrix points = state.projection(checked_rows(features, state.projection.columns()));
    const auto word_of = nearest_rows(rows_of(points), PackedRows(state.words));
    Matrix sums(cell_count() * size, points.columns);
    for (const auto [row, cell, weight] : shares(features)) {
      const std::span<const float> point = points.row(row), word = state.words.row(word_of[row]);
      const std::span<float> sum = sums.row(cell * size + word_of[row]);
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += weight * (point[k] - word[k]);
    }
    return normalised(std::move(sums.values));
  }
};

DESCRY_STAGE(Vlad)

}  // namespace
}  // namespace descry
