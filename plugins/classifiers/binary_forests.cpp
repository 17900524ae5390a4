#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "confidence.hpp"
#include "trees.hpp"

namespace descry {
namespace {

/// The rows in an order that takes each class in turn, and within a class each object in turn.
Indices dealt_evenly(const Supervision& training, Random random) {
  Indices order = all_indices(training.labels.size());
  random.shuffle(order);
  std::vector<int> turn(order.size());
  for (const std::vector<int>* keys : {&training.groups, &training.labels}) {
    std::vector<int> taken(std::ranges::max(*keys) + 1);
    for (const std::uint32_t row : order) turn[row] = taken[(*keys)[row]]++;
    std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return turn[row]; });
  }
  return order;
}

/// The threshold whose point on the ROC curve is nearest to (0, 1). Outputs above it are accepted.
float best_threshold(std::span<const float> outputs, std::span<const int> is_positive) {
  Indices order = all_indices(outputs.size());
  std::ranges::sort(order, {}, [&](std::uint32_t row) { return outputs[row]; });
  const double positives = std::accumulate(is_positive.begin(), is_positive.end(), 0.0);
  const double negatives = static_cast<double>(order.size()) - positives;
  double missed = 0, rejected = 0, least = 1;
  float threshold = 0.5F;
  for (std::size_t i = 1; i < order.size() && negatives > 0; ++i) {
    (is_positive[order[i - 1]] != 0 ? missed : rejected) += 1;
    const float low = outputs[order[i - 1]], high = outputs[order[i]];
    const double distance = std::hypot(missed / positives, 1 - rejected / negatives);
    if (low == high || distance >= least) continue;
    least = distance;
    threshold = std::midpoint(low, high);
  }
  return std::clamp(threshold, 1e-6F, 1 - 1e-6F);
}

/// From how many samples of class c forest k accepts, P(class c | forest k accepts), at [k][c].
Matrix class_given_forest(const Matrix& accepted, std::span<const int> labels) {
  const std::size_t classes = accepted.rows;
  std::vector<float> sizes(classes);
  for (const int label : labels) ++sizes[label];
  Matrix table(classes, classes);
  for (std::size_t c = 0; c < classes; ++c) {
    const auto confusion = [&](std::size_t k) {
      return k == c ? 0 : 1e-4F + accepted.row(k)[c] / (labels.size() - sizes[k]);
    };
    float total = 0;
    for (std::size_t k = 0; k < classes; ++k) total += confusion(k);
    const float recall = accepted.row(c)[c] / sizes[c];
    for (std::size_t k = 0; k < classes; ++k) {
      table.row(k)[c] = k == c ? recall : (1 - recall) * confusion(k) / total;
    }
  }
  for (std::size_t k = 0; k < classes; ++k) {
    const std::span<float> row = table.row(k);
    const float total = std::accumulate(row.begin(), row.end(), 0.F);
    for (std::size_t c = 0; c < classes; ++c) row[c] = total > 0 ? row[c] / total : (c == k);
  }
  return table;
}

struct BinaryForests : Growth {
  double negatives = 6;

  BinaryForests() : Growth{.depth = 5, .min_split = 10} {}

  struct State {
    std::vector<Ensemble> forests;
    std::vector<float> thresholds;
    Matrix class_given_forest;
    Novelty novelty;

    Prediction combine(std::vector<float> decisions) const {
      std::vector<float> sums(forests.size());
      for (std::size_t k = 0; k < forests.size(); ++k) {
        const float acceptance = 1 / (1 + std::exp(-4 * decisions[k]));
        const std::span<const float> row = class_given_forest.row(k);
        for (std::size_t c = 0; c < sums.size(); ++c) sums[c] += acceptance * row[c];
      }
      const float total = std::accumulate(sums.begin(), sums.end(), 0.F);
      for (float& sum : sums) sum /= total;
      Prediction prediction = Prediction::likeliest(std::move(sums));
      prediction.decisions = std::move(decisions);
      return prediction;
    }

    std::vector<Prediction> predict(const Many<Vector>& inputs) const {
      const Table table = Table::of(inputs, novelty.columns());
      std::vector<std::vector<float>> decisions(inputs.size());
      for (std::size_t k = 0; k < forests.size(); ++k) {
        const Matrix votes = forests[k].votes(table.rows);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
          const float excess = votes.row(i)[1] - thresholds[k];
          decisions[i].push_back(excess / (excess > 0 ? 1 - thresholds[k] : thresholds[k]));
        }
      }
      std::vector<Prediction> predictions;
      predictions.reserve(inputs.size());
      for (std::vector<float>& each : decisions) predictions.push_back(combine(std::move(each)));
      novelty.mark(table.rows, predictions);
      return predictions;
    }
    void fields(auto& archive) { archive(forests, thresholds, class_given_forest, novelty); }
  };

  static void declare(Declaration<BinaryForests>& stage) {
    stage.classifier("binary_forests",
                     "A forest for each class against the rest, joined by how they err on held-out "
                     "objects (Bormann et al.). Its probabilities are not calibrated; `forest` is "
                     "usually more accurate.");
    declare_growth(stage);
    stage
        .parameter("negatives", &BinaryForests::negatives,
                   "Samples of other classes for each of a forest's own, drawn evenly over classes "
                   "and then objects.")
        .between(0.1, 1e6);
  }

  State fit(const Training<Vector>& whole) const {
    const Training<Vector> training = within_budget(whole, Table::of(whole).columns);
    const Table table = Table::of(training);
    const Bins bins(table, training.seed);
    const std::vector<int> folds = holdable_folds(training);
    std::map<int, Indices> rows_of_fold;
    for (std::uint32_t i = 0; i < folds.size(); ++i) rows_of_fold[folds[i]].push_back(i);

    State state{.novelty = Novelty(training)};
    Matrix accepted(training.class_count, training.class_count);
    for (int k = 0; k < training.class_count; ++k) {
      std::vector<int> is_positive;
      is_positive.reserve(folds.size());
      for (const int label : training.labels) is_positive.push_back(label == k ? 1 : 0);
      const Random random = Random(training.seed).fork(k);
      const Ensemble& forest =
          state.forests.emplace_back(bins, samples_for(is_positive, training, random), is_positive,
                                     2, *this, training, random);

      std::vector<float> outputs(folds.size());
      for (const auto& [fold, rows] : rows_of_fold) {
        const Matrix votes = forest.votes(table.subset(rows).rows, fold);
        for (std::size_t i = 0; i < rows.size(); ++i) outputs[rows[i]] = votes.row(i)[1];
      }
      const float threshold = state.thresholds.emplace_back(best_threshold(outputs, is_positive));
      for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (outputs[i] > threshold) ++accepted.row(k)[training.labels[i]];
      }
    }
    state.class_given_forest = class_given_forest(accepted, training.labels);
    return state;
  }

  static auto apply_siblings(const Many<BinaryForests>&, const Many<State>& states,
                             const Many<Vector>& inputs) {
    return predict_each(states, inputs);
  }

 private:
  Indices samples_for(std::span<const int> is_positive, const Supervision& training,
                      Random random) const {
    double wanted = negatives * std::accumulate(is_positive.begin(), is_positive.end(), 0.0);
    Indices chosen;
    for (const std::uint32_t row : dealt_evenly(training, random)) {
      if (is_positive[row] != 0 || wanted-- > 0) chosen.push_back(row);
    }
    std::ranges::sort(chosen);
    return chosen;
  }
};

DESCRY_STAGE(BinaryForests)

}  // namespace
}  // namespace descry
