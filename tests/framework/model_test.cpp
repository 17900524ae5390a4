#include "framework/toybox.hpp"

namespace descry::test {
namespace {

TEST_CASE_METHOD(Workplace, "a model predicts the same after saving and loading") {
  write("clouds.yaml", "stages: {data: {use: synthetic, objects: 2, views: 2}}");
  json({"run", "clouds.yaml", "--out", "."});
  const std::string pipeline = GENERATE("fpfh-bow-svm", "sap-pca");
  const std::string noise = "shake={use: noise, after: data}";
  json({"run", pipeline, "--data", "data", "--set", noise, "--seed", "7", "--out", "fitted"});
  json({"train", pipeline, "--data", "data", "--set", noise, "--seed", "7", "-o", "m",
        "--no-cache"});
  json({"run", "m", "--data", "data", "--out", "loaded"});
  CHECK(read_file(path() / "loaded/label/predictions.csv") ==
        read_file(path() / "fitted/label/predictions.csv"));
  CHECK(json({"predict", "m", "data"})["predictions"].size() == json({"info", "data"})["samples"]);
  CHECK(json({"evaluate", "m", "--data", "data"})["variants"][0]["accuracy"] > 0.9);
}

TEST_CASE_METHOD(Toybox, "a model that is cut short, altered or newer is refused by name") {
  json({"train", "toy", "-o", "good"});
  write("one.xyz", "1 0 1\n0 1 1\n0 0 2\n");
  CHECK(column(json({"predict", "good", "one.xyz"})["predictions"], "label") == Texts{"c1"});

  const std::string good = read_file(path() / "good");
  const auto refusal = [&](const std::string& bytes) {
    write("bad", bytes);
    const Finished finished = descry({"predict", "bad", "one.xyz"});
    CHECK(finished.status == 1);
    return finished.err;
  };
  const auto altered = [&](std::size_t at) {
    return std::string(good).replace(at, 1, 1, good[at] ^ 2);
  };
  CHECK_THAT(refusal(good.substr(0, 12)), mentions("bad is cut short"));
  CHECK_THAT(refusal(good.substr(0, good.size() - 1)), mentions("bad is cut short"));
  CHECK_THAT(refusal(altered(good.size() - 9)), mentions("bad is damaged"));
  CHECK_THAT(refusal(altered(8)), mentions("bad has model format 3"));
  CHECK_THAT(refusal("stages: {}"), mentions("bad is not a Descry model"));
  environment.erase("DESCRY_PLUGIN_PATH");
  CHECK_THAT(refusal(good), mentions("from the plugin toys 1.0.0") && mentions("--plugin-path"));
}

TEST_CASE_METHOD(Toybox, "training overwrites nothing but a model") {
  const std::string pipeline = read_file(path() / "toy.yaml");
  CHECK(descry({"train", "toy", "-o", "toy.yaml"}).status == 2);
  CHECK(read_file(path() / "toy.yaml") == pipeline);
}

TEST_CASE_METHOD(Toybox, "reader settings are not inherited silently") {
  write("data/a/1.xyz", "1000 0 1\n0 1 1\n0 0 2\n");
  write("data/b/1.xyz", "5000 0 1\n0 1 1\n0 0 2\n");
  json({"train", "toy", "--data", "data", "--set", "data.unit=mm", "-o", "m"});
  CHECK_THAT(descry({"predict", "m", "data"}).err, mentions("--set 'data.unit=mm'"));
  const Json answers = json({"predict", "m", "data", "--set", "data.unit=mm"});
  CHECK(column(answers["predictions"], "label") == Texts{"a", "b"});
  CHECK(answers["notes"].empty());
  CHECK(column(json({"predict", "m", "data/a/1.xyz", "data/b/1.xyz"})["predictions"], "sample") ==
        Texts{"data/a/1", "data/b/1"});
}

TEST_CASE_METHOD(Toybox, "a model trained on meshes takes clouds, also after a splitter") {
  write("meshes/a/1.off", "OFF\n3 1 0\n0 0 0\n0.1 0 0\n0 0.1 0\n3 0 1 2\n");
  write("meshes/b/1.off", "OFF\n3 1 0\n5 0 0\n5.1 0 0\n5 0.1 0\n3 0 1 2\n");
  write("one.xyz", "5 0 1\n0 1 1\n0 0 2\n");
  json({"train", "toy", "--data", "meshes", "-o", "m"});
  CHECK(column(json({"predict", "m", "one.xyz", "meshes/a/1.off"})["predictions"], "label") ==
        Texts{"b", "a"});
  write("twice.yaml",
        "stages: {data: {use: dataset}, objects: {use: copy, copies: 2}, model: {use: model}}");
  const Json predictions =
      json({"predict", "m", "one.xyz", "--scene-pipeline", "twice.yaml"})["predictions"];
  CHECK(column(predictions, "sample") == Texts{"one#0", "one#1"});
  CHECK(column(predictions, "points") == Texts{"3", "3"});
}

}  // namespace
}  // namespace descry::test
