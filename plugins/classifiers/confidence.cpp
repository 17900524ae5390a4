#include "confidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace descry {
namespace {

/// How far each score falls short of the best in its row.
Matrix shortfalls(Matrix scores) {
  for (std::size_t i = 0; i < scores.rows; ++i) {
    const float best = std::ranges::max(scores.row(i));
    for (float& score : scores.row(i)) score = best - score;
  }
  return scores;
}

Matrix softmax(Matrix shortfalls, float sharpness) {
  to_gaussian(shortfalls.values, sharpness);
  for (std::size_t i = 0; i < shortfalls.rows; ++i) {
    const std::span<float> row = shortfalls.row(i);
    const auto share = static_cast<float>(1 / std::accumulate(row.begin(), row.end(), 0.0));
    for (float& value : row) value *= share;
  }
  return shortfalls;
}

/// At the greatest likelihood, the expected shortfall equals that of the true classes.
float fitted_sharpness(const HeldOut& held_out) {
  const Matrix gaps = shortfalls(held_out.scores);
  const double at_chance =
      std::accumulate(gaps.values.begin(), gaps.values.end(), 0.0) / gaps.columns;
  if (!(at_chance > 1e-20)) return 1;
  double observed = 0;
  for (std::size_t i = 0; i < gaps.rows; ++i) observed += gaps.row(i)[held_out.labels[i]];
  // One more sample, labelled at random, keeps a faultless record from meaning certainty.
  const double typical = at_chance / gaps.rows;
  observed += typical;

  double low = 0.01 / typical, high = 1000 / typical;
  while (high > 1.01 * low) {
    const double middle = std::sqrt(low * high);
    const Matrix shares = softmax(gaps, middle);
    const double expected =
        std::transform_reduce(gaps.values.begin(), gaps.values.end(), shares.values.begin(), 0.0);
    (expected > observed ? low : high) = middle;
  }
  return static_cast<float>(low);
}

}  // namespace

Confidence::Confidence(const HeldOut& held_out, Novelty novelty) : novelty_(std::move(novelty)) {
  if (!held_out.labels.empty()) sharpness_ = fitted_sharpness(held_out);
}

std::vector<Prediction> Confidence::predictions(const Matrix& scores, Rows rows) const {
  const Matrix probabilities = softmax(shortfalls(scores), sharpness_);
  std::vector<Prediction> result;
  for (std::size_t i = 0; i < scores.rows; ++i) {
    const auto best = std::ranges::max_element(scores.row(i)) - scores.row(i).begin();
    const std::span<const float> row = probabilities.row(i);
    result.push_back({static_cast<int>(best), {row.begin(), row.end()}});
  }
  novelty_.mark(rows, result);
  return result;
}

Matrix scores_of_votes(Matrix shares) {
  // A class without a vote is unlikely, not impossible.
  const float floor = 0.1F / static_cast<float>(shares.columns);
  for (float& share : shares.values) share = std::log(share + floor);
  return shares;
}

}  // namespace descry
