#include <set>
#include <sstream>

#include <fmt/core.h>

#include <descry/random.hpp>

#include "evaluation/splits.hpp"
#include "evaluation/uncertainty.hpp"
#include "framework/toybox.hpp"
#include "support/stages.hpp"

namespace descry::test {
namespace {

/// Two views of each object, with as many objects in each class as given.
Data data_with(const std::vector<int>& objects) {
  Data data;
  for (std::size_t label = 0; label < objects.size(); ++label) {
    for (int i = 0; i < 2 * objects[label]; ++i) {
      const std::string name(1, static_cast<char>('a' + label));
      const std::string group = fmt::format("{0}/{0}_{1}", name, i / 2);
      data.samples.push_back({group + "/" + std::to_string(i), name, group});
    }
  }
  return data;
}

std::set<std::string> groups_of(const Data& data, const Members& members) {
  std::set<std::string> groups;
  for (const std::uint32_t member : members) groups.insert(data.samples[member].group);
  return groups;
}

TEST_CASE("every protocol keeps an object on one side, and tests each object") {
  const Data data = data_with({3, 14, 25, 1});
  EvaluationSpec spec;
  spec.protocol =
      GENERATE(EvaluationSpec::Protocol::folds, EvaluationSpec::Protocol::leave_one_object_out);
  const Splits splits = make_splits(data, spec, false, GENERATE(0, 1));
  REQUIRE(splits.splits.size() == 10);
  std::set<std::string> tested;
  for (const auto& [train, test] : splits.splits) {
    CHECK(groups_of(data, train).size() + groups_of(data, test).size() == 43);
    CHECK(data.classes(train).size() == 4);
    CHECK(data.classes(test).size() >= (spec.protocol == EvaluationSpec::Protocol::folds ? 2 : 3));
    tested.merge(groups_of(data, test));
  }
  CHECK(tested.size() == 42);
  CHECK_THAT(splits.notes.at(0), mentions("too few objects") && mentions(": d."));
  CHECK_THROWS_WITH(make_splits(data_with({1, 1}), spec, false, 0),
                    mentions("no class has two objects"));
}

TEST_CASE("an object on both sides of the data's own split is not trained on") {
  Data data = data_with({2, 2});
  for (Sample& sample : data.samples) sample.split = Side::train;
  data.samples[0].split = Side::test;
  CHECK(make_splits(data, {}, false, 0).splits[0].train == Members{2, 3, 4, 5, 6, 7});
  CHECK(make_splits(data, {.protocol = EvaluationSpec::Protocol::split}, false, 0)
            .splits[0]
            .train.size() == 7);
}

TEST_CASE("a trials file reads the same however it was saved") {
  const Folder folder;
  const std::string text =
      GENERATE("*** trial 1 ***\na_0\nb_1\n\n\n*** trial 2 ***\na_1\nz_9\n",
               "\xef\xbb\xbfMy splits\r\nTrial 1:\r\n A_0 \r\n\r\nb/b_1\r\nTrial 2:\r\na_1\r\nz_9",
               "a_0\nb_1\n\na_1\nz_9\n");
  const EvaluationSpec spec{.protocol = EvaluationSpec::Protocol::trials,
                            .trials = folder.write("t.txt", text)};
  const Splits splits = make_splits(data_with({2, 2}), spec, false, 0);
  REQUIRE(splits.splits.size() == 2);
  CHECK(splits.splits[0].test == Members{0, 1, 6, 7});
  CHECK(splits.splits[1].test == Members{2, 3});
  CHECK_THAT(splits.notes.at(0), mentions("z_9"));
}

TEST_CASE("the metrics agree with values worked out on paper") {
  std::vector<Outcome> outcomes;
  using Decisions = Outcome::Decisions;
  for (const auto& [truth, predicted, decisions] :
       std::vector<std::tuple<int, int, Decisions>>{{0, 0, {true, 0, 2}},
                                                    {0, 0, {true, 1, 2}},
                                                    {0, 0, {false, 0, 2}},
                                                    {0, 1, {false, 2, 2}},
                                                    {1, 1, {true, 0, 2}},
                                                    {1, 2, {true, 1, 2}},
                                                    {2, 0, {false, 1, 2}}}) {
    outcomes.push_back(
        {.truth = truth, .predicted = predicted, .in_top3 = true, .decisions = decisions});
  }
  outcomes.push_back({.truth = 2});  // A failure.
  const Counts counts = count(outcomes, 4);
  CHECK(counts.accuracy() == Approx(4.0 / 8));
  CHECK(counts.mean_recall() == Approx((3.0 / 4 + 1.0 / 2 + 0) / 3));
  CHECK(counts.precision(0) == Approx(3.0 / 4));
  CHECK(counts.macro_f1() == Approx((6.0 / 8 + 2.0 / 4 + 0) / 3));
  CHECK(top3(outcomes) == Approx(7.0 / 8));
  CHECK(binary_rates(outcomes)->binary == Approx(4.0 / 8));
  CHECK(binary_rates(outcomes)->exact == Approx(2.0 / 8));
  CHECK(binary_rates(outcomes)->false_positive == Approx(5.0 / 16));
  CHECK(spread({1, 2, 3}) == Approx(1));
}

/// 100 objects in 10 views that are all right or all wrong.
std::vector<Outcome> right_from(int first, int end) {
  std::vector<Outcome> outcomes;
  for (std::uint32_t sample = 0; sample < 1000; ++sample) {
    const int object = static_cast<int>(sample / 10);
    outcomes.push_back({.sample = sample, .predicted = object >= first && object < end ? 0 : 1});
  }
  return outcomes;
}

TEST_CASE("intervals count objects and not views, and the test is paired") {
  std::vector<int> object_of(1000);
  for (int sample = 0; sample < 1000; ++sample) object_of[sample] = sample / 10;
  const auto best = right_from(0, 60), subset = right_from(0, 50), others = right_from(50, 100),
             all = right_from(0, 100);
  const auto doubts = resample({best, subset, others}, 0, object_of, 2, "accuracy", 1);
  // The binomial: 0.5 +- 1.96 sqrt(0.25 / 100).
  CHECK(doubts[1].interval[0] == Approx(0.402).margin(0.015));
  CHECK(doubts[1].interval[1] == Approx(0.598).margin(0.015));
  // The same gap is sure on the same objects (t = 3.3), and not on others (t = 1.05).
  CHECK(doubts[1].p_value == Approx(2 * 0.0013).margin(0.0015));
  CHECK(doubts[2].p_value == Approx(0.295).margin(0.03));
  CHECK(resample({all}, 0, object_of, 2, "accuracy", 1)[0].interval[0] ==
        Approx(0.9638).margin(1e-4));
}

TEST_CASE_METHOD(Toybox, "no test object reaches a fit, under tune too") {
  const std::string study =
      "stages: {spy: {use: spy, log: log, after: features}, label: {log: log, jealous: true}, "
      "data.objects: 8}\n"
      "tune: {label.bias: [5, 0, -5]}\n";
  const Json results = extended("evaluate", study, {"--set", "data.test_objects=2"});
  std::istringstream log(read_file(path() / "log"));
  std::set<int> seen;
  for (int object = 0; log >> object;) seen.insert(object % 8);
  CHECK(seen == std::set{2, 3, 4, 5, 6, 7});
  CHECK(total(results, "label", "fits") == 3 * 5 + 1);
  CHECK(results["variants"][0]["tuned"][0]["choice"]["label.bias"] == "0");
  // With folds every object is trained on somewhere; the jealous classifier fails if it is its own.
  CHECK(extended("evaluate", study)["variants"][0]["accuracy"] == 1);
}

TEST_CASE_METHOD(Toybox, "shuffled labels score at chance") {
  const Json results =
      extended("evaluate", "stages: {data: {objects: 100, noise: 1, shuffled: true}}");
  CHECK(results["variants"][0]["accuracy"] == Approx(1.0 / 3).margin(0.08));
}

TEST_CASE_METHOD(Toybox, "a study gives the figures of its variants run one by one") {
  const std::string base = "stages: {data.noise: 0.5, move.jitter: 0.2}\nevaluation: {seeds: 2}\n";
  const Json study = extended(
      "compare", base + "grid: {label.bias: [0, 0.3], features.scale: [1, 2]}", {"--no-cache"});
  CHECK(total(study, "data", "calls") == 24);
  CHECK(std::ranges::count(column(study["variants"], "chosen_on_test"), "true") == 1);
  for (const Json& variant : study["variants"]) {
    Words options{"--no-cache"};
    for (const auto& [axis, value] : variant["coordinates"].items()) {
      options.insert(options.end(), {"--set", axis + "=" + value.get<std::string>()});
    }
    const Json alone = extended("evaluate", base, options)["variants"][0];
    CHECK(alone["confusion"] == variant["confusion"]);
    CHECK(alone["by_seed"] == variant["by_seed"]);
  }
}

TEST_CASE_METHOD(Toybox, "identical clouds and untrained classes in a test set are reported") {
  for (const char* name : {"train/a/1", "test/a/9"})
    write(std::string(name) + ".xyz", "1 0 1\n0 1 1\n0 0 2\n");
  write("train/b/1.xyz", "5 0 1\n0 1 1\n0 0 2\n");
  write("test/c/1.xyz", "9 0 1\n0 1 1\n0 0 2\n");
  for (int time = 0; time < 2; ++time) {
    const Json results = json({"evaluate", "toy", "--data", "train", "--test-data", "test"});
    CHECK(results["variants"][0]["accuracy"] == 0.5);
    CHECK_THAT(results["notes"].dump(),
               mentions("count as wrong: c.") && mentions("a/9 (the same as a/1)"));
  }
}

TEST_CASE_METHOD(Workplace, "the papers' pipelines reach their floors", "[data]") {
  const auto accuracy = [&](const std::string& pipeline, const std::string& folder,
                            Words options = {}) {
    options.insert(options.begin(), {"evaluate", pipeline, "--data", shared("data/" + folder)});
    return json(options)["variants"][0]["accuracy"].get<double>();
  };
  CHECK(accuracy("fpfh-bow-svm", "tableware") >= 0.93);
  CHECK(accuracy("sap", "modelnet10") >= 0.79);
  CHECK(accuracy("sap", "washington-300",
                 {"--set", "evaluation.trials=" + shared("data/washington-trials.txt").string()}) >=
        0.61);
}

}  // namespace
}  // namespace descry::test
