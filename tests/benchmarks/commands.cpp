// Whole commands and the C++ interface, as a user meets them. These are clock times.

#include <limits>

#include <fmt/core.h>

#include <descry/descry.hpp>

#include "benchmarks/benchmark.hpp"
#include "runtime/stopwatch.hpp"
#include "support/program.hpp"
#include "support/stages.hpp"

namespace descry::bench {
namespace {

using Words = test::Workplace::Words;

/// The least clock time of a few runs on one thread.
double command_seconds(const test::Workplace& place, Words words) {
  words.insert(words.end(), {"--threads", "1"});
  double least = std::numeric_limits<double>::infinity();
  for (const Stopwatch all; all.seconds() < 0.5;) {
    const Stopwatch one;
    const test::Finished finished = place.descry(words);
    if (finished.status != 0) throw Error(finished.err);
    least = std::min(least, one.seconds());
  }
  return least;
}

void time_commands() {
  const test::Workplace place;
  const std::string views = test::shared("data/tableware");
  const std::string view = views + "/000.580.67/1258250240333_cluster_0.pcd";
  const std::string scene = test::shared("data/scenes/learn0.pcd");
  const auto row = [&](const std::string& name, const Words& words) {
    report(name, command_seconds(place, words));
  };
  row("stages", {"stages"});
  row("check, one pipeline", {"check", "fpfh-bow-svm"});
  row("check, 1,120 variants", {"check", "local-descriptors"});
  row("pipelines", {"pipelines"});
  row("schema", {"schema"});
  row("plugin test", {"plugin", "test", DESCRY_BINARY_DIR "/lib/descry/plugins/keypoints.so"});
  row("graph", {"graph", "fpfh-bow-svm"});
  row("info, a scene", {"info", scene});
  row("info, 4,899 files", {"info", test::shared("data/modelnet10")});
  row("run sap, saving 104 vectors",
      {"run", "sap", "--data", views, "--save", "features", "--out", "saved", "--no-cache"});
  row("evaluate sap, 104 views", {"evaluate", "sap", "--data", views, "--no-cache"});
  row("evaluate sap with a report, cached",
      {"evaluate", "sap", "--data", views, "--out", "results", "--force"});
  row("compare three pipelines",
      {"compare", "sap", "sap-roll", "sap-pca", "--data", views, "--no-cache"});
  row("cache", {"cache"});
  row("report", {"report", "results", "--out", "again", "--force"});
  row("show", {"show", "sap", "--data", view, "-o", "view.png"});

  const Cloud cloud = test::load(view).front().cloud();
  const Cloud table = test::load(scene).front().cloud();
  for (const std::string pipeline : {"sap-roll", "fpfh-bow-svm", "fusion-views"}) {
    row(fmt::format("train {}, 104 views", pipeline),
        {"train", pipeline, "--data", views, "-o", "m", "--no-cache"});
    row("  predict, start to answer", {"predict", "m", view});
    row("  predict --scene, start to answer", {"predict", "m", scene, "--scene"});
    const Classifier classifier(place / "m");
    report("  Classifier::classify", seconds([&] { classifier.classify(cloud); }));
    const Extractor extractor(place / "m");
    report("  Extractor::extract", seconds([&] { extractor.extract(cloud); }));
    const SceneClassifier scene_classifier(place / "m");
    report("  SceneClassifier::classify", seconds([&] { scene_classifier.classify(table); }));
  }
}

const Group commands_group("commands", time_commands);

}  // namespace
}  // namespace descry::bench
