#include <algorithm>
#include <cmath>

#include <descry/parallel.hpp>

#include "confidence.hpp"

namespace descry {
namespace {

struct Knn {
  int k = 5;

  struct State {
    int k = 0, class_count = 0;
    Scaling scaling;
    PackedRows samples;
    std::vector<int> labels;
    Confidence confidence;

    /// Only the samples listed as `voters` count.
    Matrix scores(Rows queries, const Indices& voters) const {
      Matrix shares(queries.size(), class_count);
      const std::size_t block = samples.size() > 50'000 ? 24 : 96;  // Bounds the distances held.
      parallel_blocks(queries.size(), block, [&](std::size_t begin, std::size_t end) {
        const Matrix distances =
            squared_distances(rows_of(scaling(queries.subspan(begin, end - begin))), samples);
        for (std::size_t i = begin; i < end; ++i) {
          vote(distances.row(i - begin), voters, shares.row(i));
        }
      });
      return scores_of_votes(std::move(shares));
    }

    void vote(std::span<const float> distances, const Indices& voters,
              std::span<float> shares) const {
      Indices nearest(std::min<std::size_t>(k, voters.size()));
      std::partial_sort_copy(voters.begin(), voters.end(), nearest.begin(), nearest.end(),
                             [&](auto a, auto b) { return distances[a] < distances[b]; });
      const auto weight = [&](std::uint32_t j) { return 1 / std::sqrt(distances[j] + 1e-30); };
      double total = 0;
      for (const std::uint32_t j : nearest) total += weight(j);
      for (const std::uint32_t j : nearest) shares[labels[j]] += weight(j) / total;
    }

    std::vector<Prediction> predict(const Many<Vector>& inputs) const {
      const Table table = confidence.table(inputs);
      return confidence.predictions(scores(table.rows, all_indices(labels.size())), table.rows);
    }
    void fields(auto& archive) { archive(k, class_count, scaling, samples, labels, confidence); }
  };

  static void declare(Declaration<Knn>& stage) {
    stage.classifier("knn",
                     "A vote of the nearest training samples, each weighted by 1 over its "
                     "Euclidean distance.");
    stage.parameter("k", &Knn::k, "Number of samples that vote.").between(1, 10000);
  }

  State fit(const Training<Vector>& whole) const {
    const Training<Vector> training =
        within_budget(whole, Table::of(whole).columns * sizeof(float));
    const Table table = Table::of(training);
    const Scaling scaling = Scaling::centring(table);
    State state{k, training.class_count, scaling, scaling.packed(table.rows), training.labels};
    HeldOut held_out;
    for (const auto& [kept, held] : inner_splits(training, 400, 400)) {
      held_out.add(state.scores(table.subset(held).rows, kept), held, training);
    }
    state.confidence = {held_out, Novelty(training)};
    return state;
  }

  static auto apply_siblings(const Many<Knn>&, const Many<State>& states,
                             const Many<Vector>& inputs) {
    return predict_each(states, inputs);
  }
};

DESCRY_STAGE(Knn)

}  // namespace
}  // namespace descry
