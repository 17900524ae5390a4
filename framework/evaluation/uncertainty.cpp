#include "evaluation/uncertainty.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

#include <descry/parallel.hpp>
#include <descry/random.hpp>

namespace descry {
namespace {

constexpr std::size_t resamples = 2000;

/// The weight that one object adds to one cell of the confusion matrix.
struct Cell {
  int object = 0, truth = 0, predicted = 0;
  double weight = 0;
};

std::vector<Cell> cells_of(std::span<const Outcome> outcomes, const std::vector<int>& object_of,
                           std::map<int, int>& tested) {
  std::map<std::array<int, 3>, double> weights;
  for (const Outcome& outcome : outcomes) {
    const int object = tested.try_emplace(object_of[outcome.sample], tested.size()).first->second;
    weights[{object, outcome.truth, outcome.predicted}] += outcome.weight;
  }
  std::vector<Cell> cells;
  cells.reserve(weights.size());
  for (const auto& [key, weight] : weights) cells.push_back({key[0], key[1], key[2], weight});
  return cells;
}

/// Resampling sees no doubt when every object is right, so the exact bound for that case widens it.
std::array<double, 2> interval_of(std::vector<double> scores, double objects) {
  std::ranges::sort(scores);
  const std::size_t tail = scores.size() / 40;
  const double all_right = std::pow(0.025, 1 / objects);
  return {std::min(scores[tail], all_right),
          std::max(scores[scores.size() - 1 - tail], 1 - all_right)};
}

/// A paired t-test, with the standard error taken from the resamples.
double paired_p_value(double difference, const std::vector<double>& best,
                      const std::vector<double>& other, double objects) {
  if (difference <= 0 || objects < 2) return 1;
  double sum = 0, squares = 0;
  for (std::size_t i = 0; i < best.size(); ++i) {
    sum += best[i] - other[i];
    squares += (best[i] - other[i]) * (best[i] - other[i]);
  }
  const double variance =
      (squares / resamples - sum / resamples * sum / resamples) * objects / (objects - 1);
  // However large the gap, so few objects can give no more evidence than a sign test.
  const double least = std::pow(2, 1 - objects);
  if (variance <= 0) return least;
  const boost::math::students_t student(objects - 1);
  return std::max(least, 2 * cdf(complement(student, difference / std::sqrt(variance))));
}

/// Holm's method, over the variants other than the best.
void correct_for_multiple_tests(std::vector<Uncertainty>& results, std::size_t best) {
  std::vector<std::size_t> order(results.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase(order, best);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return results[i].p_value; });
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    double& p_value = results[order[rank]].p_value;
    p_value = highest =
        std::clamp(p_value * static_cast<double>(order.size() - rank), highest, 1.0);
  }
}

}  // namespace

std::vector<Uncertainty> resample(const std::vector<std::span<const Outcome>>& variants,
                                  std::size_t best, const std::vector<int>& object_of,
                                  std::size_t classes, const std::string& metric,
                                  std::uint64_t seed) {
  std::map<int, int> tested;
  std::vector<std::vector<Cell>> cells;
  cells.reserve(variants.size());
  for (const auto outcomes : variants) cells.push_back(cells_of(outcomes, object_of, tested));

  std::vector scores(variants.size(), std::vector<double>(resamples));
  parallel_each(resamples, [&](std::size_t resample) {
    Random random = Random(seed).fork(resample);
    std::vector<double> times_drawn(tested.size());
    for (std::size_t i = 0; i < tested.size(); ++i) ++times_drawn[random.below(tested.size())];
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
      Counts counts(classes);
      for (const Cell& cell : cells[variant]) {
        counts.add(cell.truth, cell.predicted, cell.weight * times_drawn[cell.object]);
      }
      scores[variant][resample] = counts.metric(metric);
    }
  });

  const auto objects = static_cast<double>(tested.size());
  const double best_score = count(variants[best], classes).metric(metric);
  std::vector<Uncertainty> results;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const double difference = best_score - count(variants[i], classes).metric(metric);
    results.push_back({interval_of(scores[i], objects),
                       paired_p_value(difference, scores[best], scores[i], objects)});
  }
  correct_for_multiple_tests(results, best);
  return results;
}

}  // namespace descry
