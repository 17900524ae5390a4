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

/// Makes the best class's mean probability equal to how often that class is right. The greatest
/// likelihood would not do: a few wild scores then make every answer timid.
float fitted_sharpness(const HeldOut& held_out) {
  const Matrix gaps = shortfalls(held_out.scores);
  std::vector<float> spans;
  double right = 0;
  for (std::size_t i = 0; i < gaps.rows; ++i) {
    const std::span<const float> row = gaps.row(i);
    if (row[held_out.labels[i]] == 0) right += 1.0 / std::ranges::count(row, 0.F);
    if (const float span = std::ranges::max(row); span > 1e-20F) spans.push_back(span);
  }
  if (spans.empty()) return 1;
  // One more sample, guessed at random, keeps a faultless record from meaning certainty.
  const double accuracy = (right + 1.0 / gaps.columns) / (gaps.rows + 1);

  std::ranges::sort(spans);
  double low = 1e-2 / spans[spans.size() / 2], high = 1e5 * low;
  while (high > 1.01 * low) {
    const double middle = std::sqrt(low * high);
    const Matrix shares = softmax(gaps, middle);
    double claimed = 0;
    for (std::size_t i = 0; i < shares.rows; ++i) claimed += std::ranges::max(shares.row(i));
    (claimed < accuracy * shares.rows ? low : high) = middle;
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
  // Unlike a logarithm, a root leaves a class without a vote unlikely but not impossible.
  for (float& share : shares.values) share = std::sqrt(share);
  return shares;
}

}  // namespace descry
