#include "scaling.hpp"

namespace descry {
namespace {

struct Standardize {
  std::string each = "value";

  static void declare(Declaration<Standardize>& stage) {
    stage.descriptor("standardize",
                     "Centres and scales a vector by the means and spreads seen in training.");
    stage
        .parameter("each", &Standardize::each,
                   "Give each value a variance of 1, or scale each block as a whole so that all "
                   "count the same in a distance. What never varied becomes 0.")
        .one_of({"value", "block"});
  }

  Scaling fit(const Training<Vector>& training) const {
    const Table table = Table::of(training);
    return each == "value" ? Scaling::standard(table)
                           : Scaling::balanced(table, training.inputs[0]->blocks);
  }

  Vector operator()(const Scaling& scaling, const Vector& input) const {
    return {scaling(Table::of({&input}, scaling.columns()).rows).values, input.blocks};
  }
};

DESCRY_STAGE(Standardize)

}  // namespace
}  // namespace descry
