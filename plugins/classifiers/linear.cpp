#include "confidence.hpp"
#include "hinge.hpp"

namespace descry {
namespace {

struct Linear {
  double c = 10;

  struct State {
    Scaling scaling;
    PackedRows weights;
    std::vector<float> biases;
    Confidence confidence;

    std::vector<Prediction> predict(const Many<Vector>& inputs) const {
      const Table table = confidence.table(inputs);
      const Matrix scores = by_blocks(table.rows, cached_rows, biases.size(), [&](Rows rows) {
        return affine(rows_of(scaling(rows)), weights, biases);
      });
      return confidence.predictions(scores, table.rows);
    }
    void fields(auto& archive) { archive(scaling, weights, biases, confidence); }
  };

  static void declare(Declaration<Linear>& stage) {
    stage.classifier("linear",
                     "A linear SVM for each class against the rest; suits long vectors such as "
                     "those of vlad and fisher.");
    stage
        .parameter("c", &Linear::c,
                   "Cost of a margin error, once all values are scaled by one factor to a mean "
                   "squared distance of 1.")
        .between(1e-6, 1e6);
  }

  State fit(const Training<Vector>& whole) const {
    const Training<Vector> training =
        within_budget(whole, Table::of(whole).columns * sizeof(float));
    const Table table = Table::of(training);
    const Scaling scaling = Scaling::balanced(table);
    const auto [planes, held_out] = fit_hinge(scaling(table.rows), c, training);
    return {scaling, PackedRows(planes.weights), planes.biases, {held_out, Novelty(training)}};
  }

  static auto apply_siblings(const Many<Linear>&, const Many<State>& states,
                             const Many<Vector>& inputs) {
    return predict_each(states, inputs);
  }
};

DESCRY_STAGE(Linear)

}  // namespace
}  // namespace descry
