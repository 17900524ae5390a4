#pragma once

#include "held_out.hpp"
#include "novelty.hpp"

namespace descry {

/// Turns a classifier's scores into predictions. The probabilities are a softmax whose one
/// parameter is fitted to held-out scores, so the best score is always the likeliest class.
class Confidence {
 public:
  Confidence() = default;
  Confidence(const HeldOut& held_out, Novelty novelty);

  /// The values of `inputs`, which must have the length of the training vectors.
  Table table(const Many<Vector>& inputs) const { return Table::of(inputs, novelty_.columns()); }
  std::vector<Prediction> predictions(const Matrix& scores, Rows rows) const;

  void fields(auto& archive) { archive(sharpness_, novelty_); }

 private:
  float sharpness_ = 1;
  Novelty novelty_;
};

/// Turns each class's share of the votes into a score.
Matrix scores_of_votes(Matrix shares);

/// `apply_siblings` for a classifier whose siblings share nothing, but whose inputs do. Its state
/// has `predict(const Many<Vector>&)`.
template <class State>
std::vector<std::vector<Prediction>> predict_each(const Many<State>& states,
                                                  const Many<Vector>& inputs) {
  std::vector<std::vector<Prediction>> results;
  results.reserve(states.size());
  for (const State* state : states) results.push_back(state->predict(inputs));
  return results;
}

}  // namespace descry
