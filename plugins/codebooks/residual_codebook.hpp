#pragma once

#include "codebook.hpp"
#include "pooling.hpp"
#include "projection.hpp"

namespace descry {

/// The base of a codebook that records how local features differ from their words.
struct ResidualCodebook : Codebook, Pooling {
  int size = 32, dimensions = 32;

  template <class S>
  static void declare_residuals(Declaration<S>& stage) {
    stage.parameter("size", &ResidualCodebook::size, "Number of words.").between(1, 1024);
    stage
        .parameter(
            "dimensions", &ResidualCodebook::dimensions,
            "The local features are first reduced to at most this many principal components.")
        .between(1, 512);
    declare_rows(stage);
    declare_pooling(stage);
  }

  struct Vocabulary {
    Projection projection;
    /// Projected.
    Matrix sample, words;
  };

  Vocabulary learn_vocabulary(const Training<LocalFeatures>& training) const {
    const auto [drawn, columns] = sample(training);
    Vocabulary result{
        {drawn, columns, static_cast<std::size_t>(dimensions), false, Random(training.seed)}};
    const Matrix& points = result.sample = result.projection(drawn);
    result.words = learn_words({rows_of(points), points.columns}, size, training);
    return result;
  }

  /// Roots damp the words that one large, even surface repeats (Perronnin et al., 2010).
  static Vector normalised(std::vector<float> values) {
    take_signed_roots(values);
    to_unit_length(values);
    return {std::move(values)};
  }
};

}  // namespace descry
