// What users stored must open in every later release. Never remake the files in
// tests/data/format-1: a change that breaks them needs a migration.

#include <set>

#include "framework/toybox.hpp"

namespace descry::test {
namespace {

const std::filesystem::path stored = DESCRY_SOURCE_DIR "/tests/data/format-1";

TEST_CASE_METHOD(Workplace, "a stored model of every learner opens and answers as it did") {
  std::set<std::string> learners;
  const Json stages = json({"stages"})["stages"];
  for (const Json& stage : stages) {
    if (stage["shape"] == "learner") learners.insert(stage["name"].get<std::string>());
  }
  const Json expected = Json::parse(read_file(stored / "answers.json"));
  for (const auto& [name, answer] : expected.items()) {
    INFO(name);
    const Json model = json({"info", stored / name});
    for (const std::string& use : column(model["stages"], "use")) learners.erase(use);
    const Json prediction = json({"predict", stored / name, stored / "view.ply"})["predictions"][0];
    CHECK(prediction["label"] == answer["label"]);
    // Another instruction set may move a point across the border of a bin.
    CHECK(prediction["probability"].get<double>() ==
          Approx(answer["probability"].get<double>()).margin(0.05));
  }
  CAPTURE(learners);
  CHECK(learners.empty());
}

TEST_CASE_METHOD(Workplace, "stored results are drawn again") {
  json({"report", stored / "results.json", "--out", "out"});
  CHECK_THAT(read_file(path() / "out/report.html"), mentions("sap-roll"));
}

}  // namespace
}  // namespace descry::test
