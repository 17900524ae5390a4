#include "support/catch.hpp"
#include "support/local_features.hpp"

namespace descry {
namespace {

using Clouds = std::vector<Value>;

/// Runs PCL once a cloud, then compares on every instruction set. `errors_of` appends the errors
/// of our result against PCL's, and `judge` gets those of all clouds.
void against_twin(const std::string& name, const Clouds& clouds, const auto& run,
                  const auto& errors_of, const auto& judge) {
  std::vector<Value> expected;
  for (std::size_t i = 0; i < clouds.size(); ++i)
    expected.push_back(run(test::stage("pcl." + name), i));
  test::on_each_instruction_set([&](const std::string& set) {
    INFO(name << " with " << set);
    std::vector<double> errors;
    for (std::size_t i = 0; i < clouds.size(); ++i)
      errors_of(run(test::stage(name), i), expected[i], errors);
    REQUIRE(errors.size() >= 5);
    judge(errors);
  });
}

void check_normals_and_keypoints(const Clouds& clouds) {
  const auto run = [&](const Harness& stage, std::size_t i) {
    return stage.transform({clouds[i]});
  };
  against_twin(
      "normals", clouds, run,
      [](const Value& ours, const Value& theirs, std::vector<double>& errors) {
        const Normals &a = ours.as<Normals>(), &b = theirs.as<Normals>();
        for (std::size_t i = 0; i < b.directions.size(); ++i) {
          errors.push_back(norm(a.directions[i] - b.directions[i]) +
                           std::abs(a.curvatures[i] - b.curvatures[i]));
        }
      },
      [](const auto& errors) { CHECK(test::quantile_of(errors, 0.99) < 1e-4); });
  against_twin(
      "iss", clouds, run,
      [](const Value& ours, const Value& theirs, std::vector<double>& errors) {
        const auto &a = ours.as<Keypoints>().indices, &b = theirs.as<Keypoints>().indices;
        for (const auto i : a) errors.push_back(!std::ranges::binary_search(b, i));
        for (const auto i : b) errors.push_back(!std::ranges::binary_search(a, i));
      },
      [](const auto& errors) {
        CHECK(std::reduce(errors.begin(), errors.end()) <= 0.02 * errors.size());
      });
}

/// PCL's PFH takes tens of milliseconds a keypoint, so it gets only a few.
void check_descriptor(const std::string& name, const Clouds& clouds) {
  std::vector<Value> normals, keypoints;
  for (const Value& cloud : clouds) {
    normals.push_back(test::stage("normals").transform({cloud}));
    auto found = test::stage("iss").run<Keypoints>(cloud);
    if (name == "pfh" && found.indices.size() > 12) found.indices.resize(12);
    keypoints.push_back(Value::of(found));
  }
  against_twin(
      name, clouds,
      [&](const Harness& stage, std::size_t i) {
        return test::describe_locally(stage, clouds[i], normals[i], keypoints[i]);
      },
      [](const Value& ours, const Value& theirs, std::vector<double>& errors) {
        const LocalFeatures &a = ours.as<LocalFeatures>(), &b = theirs.as<LocalFeatures>();
        REQUIRE(a.positions == b.positions);
        REQUIRE(a.matrix.columns == b.matrix.columns);
        for (std::size_t i = 0; i < b.matrix.rows; ++i) {
          errors.push_back(test::relative_l1(a.matrix.row(i), b.matrix.row(i)));
        }
      },
      [&](const auto& errors) {
        CHECK(test::quantile_of(errors, 0.5) < 1e-4);
        CHECK(test::quantile_of(errors, name == "fpfh" ? 0.99 : 0.95) < 1e-2);
      });
}

TEST_CASE("normals, keypoints and local descriptors agree with PCL") {
  Cloud whole = test::hills(30, 2);
  whole.viewpoint.reset();
  whole.points.insert(whole.points.end(), 3, whole.points[400]);
  whole.points.push_back({1000, 0, 0});
  const Clouds clouds{Value::of(test::hills(40)), Value::of(whole)};
  check_normals_and_keypoints(clouds);
  for (const std::string& name : test::local_descriptors) check_descriptor(name, clouds);
}

TEST_CASE("normals, keypoints and local descriptors agree with PCL on real clouds", "[data]") {
  for (const auto& [folder, step] :
       {std::pair("data/washington-pcd", 15), {"data/tableware", 40}}) {
    INFO(folder);
    Clouds clouds;
    for (const auto& sample : test::load(test::shared(folder), step))
      clouds.push_back(sample.value);
    check_normals_and_keypoints(clouds);
    for (const std::string& name : test::local_descriptors) check_descriptor(name, clouds);
  }
}

TEST_CASE("a twin takes the parameters of its stage, and refuses those that PCL fixes") {
  std::vector<std::string> names = test::local_descriptors;
  names.insert(names.end(), {"normals", "iss"});
  for (const std::string& name : names) {
    CHECK(test::stage("pcl." + name).stage.parameters().yaml() ==
          test::stage(name).stage.parameters().yaml());
  }
  CHECK_THROWS_WITH(test::stage("pcl.fpfh", {{"bins", "7"}}), mentions("PCL fixes bins at 11"));
}

TEST_CASE("twins give finite results on degenerate clouds") {
  for (const auto& [shape, cloud] : test::shapeless_clouds()) {
    const auto fixed = [](const std::string& name) {
      Harness stage = test::stage("pcl." + name);
      stage.resolution = 0.0005;
      return stage;
    };
    INFO(shape);
    const Value points = Value::of(cloud), normals = fixed("normals").transform({points});
    CHECK(normals.as<Normals>().finite());
    CHECK(fixed("iss").run<Keypoints>(points).indices.size() <= cloud.points.size());
    for (const std::string& name : test::local_descriptors) {
      INFO(name);
      const Value result = test::describe_locally(fixed(name), points, normals, {});
      const auto& features = result.as<LocalFeatures>();
      CHECK(features.finite());
      CHECK(features.matrix.rows + features.left_out == cloud.points.size());
    }
  }
}

TEST_CASE("Harris keypoints lie at the corners of a cube") {
  Cloud cube;
  for (int i = 0; i < 21 * 21 * 21; ++i) {
    const int x = i % 21 - 10, y = i / 21 % 21 - 10, z = i / 441 - 10;
    if (std::max({std::abs(x), std::abs(y), std::abs(z)}) < 10) continue;
    cube.points.push_back({0.01F * x, 0.01F * y, 0.01F * z});
  }
  const auto normals = test::stage("normals", {{"radius", "1.5 pcr"}}).run<Normals>(cube);
  const auto corners =
      test::stage("pcl.harris", {{"radius", "3.5 pcr"}}).run<Keypoints>(cube, normals);
  CHECK(corners.indices.size() >= 8);
  for (const std::uint32_t i : corners.indices) CHECK(norm(cube.points[i]) > 0.155F);
}

TEST_CASE("MLS smoothing takes the noise off a plane") {
  Cloud rough = test::hills(30);
  Random random(3);
  for (Vec3& point : rough.points) point.z = 2e-4F * static_cast<float>(random.normal());
  rough.colours.resize(rough.points.size());
  const auto roughness = [](const Cloud& cloud) {
    double sum = 0;
    for (const Vec3 point : cloud.points) sum += std::abs(point.z);
    return sum;
  };
  const auto smooth = test::stage("pcl.mls").run<Cloud>(rough);
  CHECK(smooth.colours.size() == rough.points.size());
  CHECK(smooth.viewpoint == rough.viewpoint);
  CHECK(roughness(smooth) < roughness(rough) / 2);
  CHECK(test::stage("pcl.mls", {{"radius", "1 cm"}}).run<Cloud>(Cloud{}).points.empty());
}

}  // namespace
}  // namespace descry
