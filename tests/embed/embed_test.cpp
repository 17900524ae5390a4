#include <atomic>
#include <limits>
#include <thread>

#include <descry/depth_camera.hpp>
#include <descry/descry.hpp>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/stages.hpp"

namespace descry::test {
namespace {

/// A model with a codebook, a length in pcr and a random stage.
struct Embedded : Workplace {
  Embedded() {
    write("p.yaml",
          "extends: fpfh-bow-svm\n"
          "stages:\n"
          "  data: {use: synthetic, classes: [box, fruit], objects: 4, views: 3}\n"
          "  jitter: {use: noise, before: normals}\n"
          "  words.size: 10\n"
          "  label: {use: forest}\n");
    json({"train", "p.yaml", "-o", model});
  }
  std::string model = path() / "m.descry";
};

const Embedded& trained() {
  static const Embedded once;
  return once;
}

Value unseen(const std::string& name, const std::string& meshes = "false") {
  const Stage source =
      stage("synthetic", {{"classes", name}, {"seed", "7"}, {"meshes", meshes}}).stage;
  return source.load(source.list().samples.front());
}

constexpr Intrinsics lens{350, 350, 319.5, 239.5};

/// Millimetres, as a camera's driver gives them.
std::vector<std::uint16_t> depths_of(const Mesh& mesh) {
  Random random(0);
  std::vector<std::uint16_t> depths(640 * 480);
  const CameraPose pose = CameraPose::orbiting({0, 0, 0.04F}, 0.55, 0, 25);
  for (const Vec3 p : DepthCamera{.intrinsics = lens}.render(mesh, pose, random).cloud.points) {
    depths.at(std::lround(p.y / p.z * lens.fy + lens.cy) * 640 +
              std::lround(p.x / p.z * lens.fx + lens.cx)) = std::lround(1000 * p.z);
  }
  return depths;
}

TEST_CASE("a cloud from memory gets the answer that `descry predict` gives for its file") {
  Cloud cloud = unseen("fruit").as<Cloud>();
  trained().write("fruit.ply", cloud.exported().bytes);
  const Json told = trained().json({"predict", trained().model, "fruit.ply"})["predictions"][0];
  const Classifier classifier(trained().model);
  cloud.points.push_back({0, std::numeric_limits<float>::quiet_NaN(), 1});
  const Classification answer = classifier.classify(cloud);
  CHECK(classifier.classes() == std::vector<std::string>{"box", "fruit"});
  CHECK(answer.label == "fruit");
  CHECK(answer.probability == told["probability"].get<float>());
  CHECK(answer.probabilities[0] == told["probabilities"]["box"].get<float>());
}

TEST_CASE("threads share one classifier, and one's failure is not another's") {
  const Classifier classifier(trained().model, {.threads = GENERATE(0, 1)});
  const std::vector clouds{unseen("box").as<Cloud>(), unseen("fruit").as<Cloud>()};
  const std::vector alone{classifier.classify(clouds[0]), classifier.classify(clouds[1])};
  std::atomic<int> agreed = 0, refused = 0;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 6; ++i) {
        agreed += classifier.classify(clouds[i % 2]).probabilities == alone[i % 2].probabilities;
        try {
          classifier.classify(Cloud{{{0, 0, 1}}});
        } catch (const Error&) {
          ++refused;
        }
      }
    });
  }
  threads.clear();
  CHECK(agreed == 24);
  CHECK(refused == 24);
}

TEST_CASE("a depth buffer is classified, as one object and as a scene") {
  Mesh mesh = unseen("fruit", "true").as<Mesh>();
  const std::vector<std::uint16_t> object = depths_of(mesh);
  CHECK(Classifier(trained().model).classify({object.data(), 640, 480, 1000}, lens).label ==
        "fruit");

  const auto corner = static_cast<std::uint32_t>(mesh.vertices.points.size());
  mesh.vertices = {mesh.vertices.points};
  for (const float x : {-0.25F, 0.25F}) {
    for (const float y : {-0.3F, 0.3F}) mesh.vertices.points.push_back({x, y, 0});
  }
  mesh.triangles.push_back({corner, corner + 1, corner + 2});
  mesh.triangles.push_back({corner + 1, corner + 2, corner + 3});
  const std::vector<std::uint16_t> scene = depths_of(mesh);
  const SceneClassifier finder(trained().model);
  const std::vector<SceneObject> found = finder.classify({scene.data(), 640, 480, 1000}, lens);
  REQUIRE(found.size() == 1);
  CHECK(found[0].label == "fruit");
  CHECK(norm(found[0].centroid - Vec3{0, 0, 0.53F}) < 0.04);
  CHECK_THROWS_WITH(finder.classify(Cloud{{{0, 0, 1}}}), mentions("stage \"objects\" failed"));

  const auto spoiled = trained().write(
      "spoiled.yaml", "extends: scene\nstages: {gone: {use: crop, z: [5, 6], after: objects}}");
  const std::vector<SceneObject> failed =
      SceneClassifier(trained().model, {}, spoiled).classify({scene.data(), 640, 480, 1000}, lens);
  REQUIRE(failed.size() == 1);
  CHECK(failed[0].label.empty());
  CHECK_THAT(failed[0].failure, mentions("failed"));
  CHECK(failed[0].cloud.points == found[0].cloud.points);
}

TEST_CASE("an extractor gives any stage's result") {
  const Cloud cloud = unseen("box").as<Cloud>();
  const Extractor sap("sap", {}, {.sets = {"strays=skip", "features.degree=3"}});
  CHECK(sap.extract(cloud).values == stage("sap", {{"degree", "3"}}).run<Vector>(cloud).values);
  CHECK(Extractor("fpfh-bow-svm", "features").extract<LocalFeatures>(cloud).matrix.columns == 33);
  CHECK(Extractor(trained().model).extract(cloud).values.size() == 10);
  CHECK_THROWS_WITH(sap.extract<Keypoints>(cloud), mentions("got vector"));
}

TEST_CASE("mistakes in embedding say what to do") {
  const std::string& model = trained().model;
  CHECK_THROWS_WITH(Classifier("absent.descry"), mentions("absent.descry"));
  CHECK_THROWS_WITH(Classifier(model, {.plugins = {"absent.so"}}), mentions("refused absent.so"));
  CHECK_THROWS_WITH(Extractor("fpfh-bow-svm"), mentions("must be fitted first"));
  CHECK_THROWS_WITH(Extractor("sap", "featurs"), mentions("did you mean \"features\""));
  CHECK_THROWS_AS(Classifier(model).classify(Cloud{}), Error);
  CHECK_THROWS_WITH(Classifier(model).classify(Cloud{{{}, {}}, {{}}}), mentions("one for each"));
}

}  // namespace
}  // namespace descry::test
