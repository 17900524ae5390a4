#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/stages.hpp"

namespace descry::test {
namespace {

struct FusionPlace : Workplace {
  double accuracy(const std::string& pipeline, const std::string& data,
                  const Words& settings = {}) const {
    Words call{"evaluate", pipeline, "--data", data};
    for (const std::string& setting : settings) call.insert(call.end(), {"--set", setting});
    return json(call)["variants"][0]["accuracy"].get<double>();
  }
};

TEST_CASE_METHOD(FusionPlace, "the fusion pipelines learn, and their variants ignore pose") {
  const std::string turned = "turn={use: roll, when: test, before: strays}";
  Words views{"data.objects=4", "data.views=2", "evaluation.folds=2", "words.rows=2000"};
  CHECK(accuracy("fusion-views", "synthetic", views) > 0.8);
  const double upright = accuracy("fusion-views-any-roll", "synthetic", views);
  CHECK(upright > 0.8);
  views.push_back(turned);
  CHECK(accuracy("fusion-views-any-roll", "synthetic", views) == Approx(upright).margin(0.025));

  Words shapes{"data.objects=6", "data.meshes=true", "evaluation.folds=2"};
  CHECK(accuracy("fusion-shapes", "synthetic", shapes) > 0.8);
  shapes.push_back(turned);
  CHECK(accuracy("fusion-shapes-any-turn", "synthetic", shapes) > 0.8);
}

TEST_CASE_METHOD(FusionPlace, "the fusion pipelines keep their accuracy", "[data]") {
  CHECK(accuracy("fusion-views", shared("data/tableware")) >= 0.98);
  CHECK(accuracy("fusion-views", shared("data/washington-300"),
                 {"evaluation.trials=" + shared("data/washington-trials.txt").string()}) >= 0.78);
  CHECK(accuracy("fusion-shapes", shared("data/modelnet10")) >= 0.935);
}

}  // namespace
}  // namespace descry::test
