#include <fmt/core.h>

#include "confidence.hpp"
#include "trees.hpp"

namespace descry {
namespace {

struct Forest : Growth {
  struct State {
    Ensemble ensemble;
    Confidence confidence;

    std::vector<Prediction> predict(const Many<Vector>& inputs) const {
      const Table table = confidence.table(inputs);
      return confidence.predictions(scores_of_votes(ensemble.votes(table.rows)), table.rows);
    }
    void fields(auto& archive) { archive(ensemble, confidence); }
  };

  static void declare(Declaration<Forest>& stage) {
    stage.classifier("forest", "One random forest for all classes; needs no scaling or tuning.");
    declare_growth(stage);
  }

  State fit(const Training<Vector>& whole) const {
    const Training<Vector> training = within_budget(whole, Table::of(whole).columns);
    const Table table = Table::of(training);
    if (table.rows.size() > Ensemble::most_draws) {
      training.note(fmt::format("each tree learns from {} samples", Ensemble::most_draws));
    }
    Ensemble ensemble(Bins(table, training.seed), all_indices(table.rows.size()), training.labels,
                      training.class_count, *this, training, Random(training.seed));
    HeldOut held_out;
    for (const auto& [kept, held] : inner_splits(training, 1000)) {
      const int fold = training.folds[held.front()];
      if (fold >= trees) break;  // No tree left it out.
      held_out.add(scores_of_votes(ensemble.votes(table.subset(held).rows, fold)), held, training);
    }
    return {std::move(ensemble), {held_out, Novelty(training)}};
  }

  static auto apply_siblings(const Many<Forest>&, const Many<State>& states,
                             const Many<Vector>& inputs) {
    return predict_each(states, inputs);
  }
};

DESCRY_STAGE(Forest)

}  // namespace
}  // namespace descry
