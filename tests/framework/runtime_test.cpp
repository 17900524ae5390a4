#include <cstring>

#include "framework/toybox.hpp"

namespace descry::test {
namespace {

std::vector<float> read_npy(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  const std::size_t start = bytes.find('\n') + 1;
  std::vector<float> values((bytes.size() - start) / sizeof(float));
  std::memcpy(values.data(), bytes.data() + start, bytes.size() - start);
  return values;
}

TEST_CASE_METHOD(Toybox, "a failing sample stops the run with its name, stage and reason") {
  const Finished run =
      descry({"evaluate", "toy", "--set", "features={fault: throw, on_object: 5}"});
  CHECK(run.status == 1);
  CHECK(run.out.empty());
  CHECK_THAT(run.err,
             mentions("sample \"o5/v0\" failed in stage \"features\": it was asked to fail"));
  CHECK_THAT(descry({"evaluate", "toy", "--set", "features.fault=nan"}).err, mentions("NaN"));
  CHECK_THAT(descry({"evaluate", "toy", "--set", "features.fault=length"}).err,
             mentions("one length"));
  CHECK_THAT(descry({"evaluate", "toy", "--set", "features.fault=crash"}).err,
             mentions("stage \"features\" (first) crashed on sample \"o0/v"));
}

TEST_CASE_METHOD(Toybox, "with --keep-going a failure is recorded each time, and counts as wrong") {
  for (int time = 0; time < 2; ++time) {
    const Json results = json({"evaluate", "toy", "--keep-going", "--set", "data.broken=o5/v1"});
    CHECK(results["failed"] ==
          Json::array({{{"sample", "o5/v1"}, {"stage", "data"}, {"reason", "it is broken"}}}));
    CHECK(results["variants"][0]["accuracy"] == Approx(23.0 / 24));
  }
}

TEST_CASE_METHOD(Toybox, "one variant's failure costs the others nothing") {
  const Json results =
      extended("compare", "grid: {label.refuses: [false, true]}", {"--keep-going"});
  CHECK(column(results["variants"], "accuracy") == Texts{"1.0", "0.0"});
  CHECK(column(results["failed"], "reason") == Texts{"it refuses to learn"});
}

TEST_CASE_METHOD(Toybox, "children share their parent's weight, and skipped samples are counted") {
  // View k has k children, and object 0 fails: 2 of the 24 samples that have any.
  const Json results = extended(
      "evaluate", "stages: {cut: {use: copy, after: data}, data.views: 3, features.fault: throw}",
      {"--keep-going"});
  CHECK(column(results["failed"], "sample") == Texts{"o0/v1#0", "o0/v2#0", "o0/v2#1"});
  CHECK(results["variants"][0]["skipped"] == 12);
  CHECK(results["variants"][0]["answers"] == 36);
  CHECK(results["variants"][0]["accuracy"] == Approx(22.0 / 24));
}

TEST_CASE_METHOD(Toybox, "`when` applies a stage on one side, and a model has neither") {
  const auto accuracy = [&](const std::string& when) {
    return extended("evaluate",
                    "stages: {move: {by: 10, when: " + when + "}}")["variants"][0]["accuracy"];
  };
  CHECK(accuracy("always") == 1);
  CHECK(accuracy("train") == Approx(1.0 / 3));
  CHECK(accuracy("test") == Approx(1.0 / 3));
  json({"train", "p.yaml", "-o", "m"});
  CHECK(column(json({"info", "m"})["stages"], "id") == Texts{"data", "features", "label"});
}

TEST_CASE_METHOD(Toybox, "pcr is each cloud's own, fixed, or the training set's mean") {
  const auto shift_of_object_3 = [&](const std::string& resolution) {
    extended("run", "stages: {move.by: 1000 pcr, data.test_objects: 1}\nresolution: " + resolution,
             {"--save", "features", "--out", "out"});
    return read_npy(path() / "out/features/o3/v0.npy")[0];
  };
  CHECK(shift_of_object_3("cloud") == Approx(4));
  CHECK(shift_of_object_3("2.5 mm") == Approx(2.5));
  CHECK(shift_of_object_3("dataset") ==
        Approx(7).epsilon(1e-4));  // Not 6.5, with the test objects.
  json({"train", "p.yaml", "-o", "m"});
  CHECK_THAT(json({"info", "m"})["stages"][1]["parameters"], !mentions("pcr"));
}

TEST_CASE_METHOD(Toybox, "only a few samples are in flight") {
  write("p.yaml",
        "stages: {data: {use: toy, objects: 50}, token: {use: make_token}, count: {use: "
        "count_tokens}}");
  CHECK(json({"run", "p.yaml", "--out", "out", "--threads", "2"})["saved"][0]["values"] == 300);
  float most = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path() / "out")) {
    if (entry.is_regular_file()) most = std::max(most, read_npy(entry)[0]);
  }
  CHECK(most >= 1);
  CHECK(most <= 8);
}

TEST_CASE_METHOD(Toybox, "tables that spill to disk give the same model") {
  json({"train", "toy", "-o", "a", "--no-cache"});
  json({"train", "toy", "-o", "b", "--no-cache", "--memory", "1 KB"});
  CHECK(read_file(path() / "a") == read_file(path() / "b"));
}

TEST_CASE_METHOD(Toybox, "a study too large to run is refused with its size, before any sample") {
  std::string biases = "0";
  for (int i = 1; i < 1000; ++i) biases += ", " + std::to_string(i);
  const std::string axis = GENERATE("grid", "tune");
  write("large.yaml", "extends: toy\n" + axis + ": {label.bias: [" + biases + "]}");
  const Finished refused =
      descry({"compare", "large.yaml", "--set", "data={objects: 100, views: 100, broken: o0/v0}"});
  CHECK(refused.status == 2);
  // Each sample is tested once, and under `tune` by each candidate in each of nine training sets.
  CHECK_THAT(refused.err, mentions(axis == "grid" ? "10000 fits and 30000000 answers"
                                                  : "50010 fits and 270030000 answers") &&
                              mentions("--memory"));
}

TEST_CASE_METHOD(Toybox, "rows that would outgrow the memory are refused after the first few") {
  const Finished refused = descry({"train", "toy", "-o", "m", "--no-cache", "--set",
                                   "features={use: depth_buffer, size: 256}", "--set",
                                   "data={objects: 100, views: 100, broken: o3/v0}"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, mentions("learns from 30000 samples") && mentions("about 7.9 GB"));
}

TEST_CASE_METHOD(Toybox, "random draws follow the seed and the points, not names or other stages") {
  const auto drawn = [&](const std::string& stages, const std::string& seed) {
    extended("run", "stages: {move.jitter: 1, " + stages + "}",
             {"--save", "features", "--out", "out", "--seed", seed});
    return read_npy(path() / "out/features/o0/v0.npy")[0];
  };
  const float first = drawn("", "1");
  CHECK(first != read_npy(path() / "out/features/o0/v1.npy")[0]);
  CHECK(first != drawn("", "2"));
  CHECK(first == drawn("move: skip, other: {use: shift, jitter: 1, after: data}", "1"));
  CHECK(2 * first != drawn("again: {use: shift, jitter: 1, after: move}", "1"));
}

TEST_CASE_METHOD(Toybox, "one thread and two give the same bytes") {
  const std::string pipeline = GENERATE("fpfh-bow-svm", "sap-roll");
  for (const std::string threads : {"1", "2"}) {
    json({"train", pipeline, "--data", "synthetic", "--set", "data={objects: 2, views: 3}", "-o",
          threads, "--threads", threads, "--no-cache"});
  }
  CHECK(read_file(path() / "1") == read_file(path() / "2"));
}

}  // namespace
}  // namespace descry::test
