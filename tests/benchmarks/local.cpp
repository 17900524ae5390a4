// Normals, keypoints and local descriptors beside their `pcl.` twins. Both get the same inputs, and
// both build their search structure inside the time. Times are for one cloud.

#include <fmt/core.h>

#include "benchmarks/benchmark.hpp"
#include "support/local_features.hpp"

namespace descry {
namespace {

struct LocalInput {
  Value cloud, normals, keypoints;
  double pcr;

  explicit LocalInput(const Value& points)
      : cloud(points),
        normals(test::stage("normals").transform({points})),
        keypoints(test::stage("iss").transform({points})),
        pcr(resolution(points.as<Cloud>())) {}

  /// With only some of the keypoints, evenly spread, where PCL would take minutes over all.
  LocalInput at_most(std::size_t count) const {
    const std::vector<std::uint32_t>& all = keypoints.as<Keypoints>().indices;
    count = std::min(count, all.size());
    Keypoints few;
    for (std::size_t i = 0; i < count; ++i) few.indices.push_back(all[i * all.size() / count]);
    LocalInput input = *this;
    input.keypoints = Value::of(few);
    return input;
  }
};
using LocalInputs = std::vector<LocalInput>;

LocalInputs local_inputs(const std::string& folder, std::size_t step) {
  LocalInputs inputs;
  for (const auto& sample : test::load(test::shared(folder), step))
    inputs.emplace_back(sample.value);
  return inputs;
}

bench::Work local_work(const std::string& name, const LocalInputs& inputs,
                       const Harness::Parameters& parameters = {}) {
  return [&inputs, name, stage = test::stage(name, parameters)]() mutable {
    for (const LocalInput& input : inputs) {
      stage.resolution = input.pcr;
      name.ends_with("normals") || name.ends_with("iss")
          ? stage.transform({input.cloud})
          : test::describe_locally(stage, input.cloud, input.normals, input.keypoints);
    }
  };
}

void beside_twins(const std::vector<std::string>& names, const std::string& what,
                  const LocalInputs& inputs, const Harness::Parameters& parameters = {}) {
  for (const std::string& name : names) {
    bench::compare(fmt::format("{}, {}", name, what), local_work(name, inputs, parameters),
                   "pcl." + name, local_work("pcl." + name, inputs, parameters), inputs.size());
  }
}

const std::vector<std::string> all_but_pfh{"normals", "iss", "spin_image", "shot", "usc", "fpfh"};

const bench::Group local_stages("local", [] {
  const LocalInputs views = local_inputs("data/washington-pcd", 3);
  beside_twins(all_but_pfh, "Washington views", views);
  beside_twins({"pfh"}, "one Washington view", {views.front()});
});

const bench::Group local_pipeline("read_to_histogram", [] {
  const Harness source = test::stage("dataset", {{"path", test::shared("data/washington-pcd")}});
  const std::vector<Sample> samples = source.stage.list().samples;
  constexpr std::size_t step = 3;
  const auto features_of = [&](const std::string& prefix, const Sample& sample) {
    const Value cloud = source.stage.load(sample);
    const double pcr = resolution(cloud.as<Cloud>());
    const auto run = [&](const std::string& name, const std::vector<Value>& inputs) {
      Harness stage = test::stage(prefix + name);
      stage.resolution = pcr;
      return stage.transform(inputs);
    };
    return run("fpfh", {cloud, run("normals", {cloud}), run("iss", {cloud})});
  };
  Harness words = test::stage("bag_of_words", {{"size", "100"}});
  words.fit_values({features_of("", samples.front()), features_of("", samples.back())}, {0, 1});
  // The peer has our reader, resolution and codebook, which can only flatter it.
  const auto work = [&](const std::string& prefix) {
    return [&, prefix] {
      for (std::size_t i = 0; i < samples.size(); i += step)
        words.transform({features_of(prefix, samples[i])});
    };
  };
  bench::compare("file to FPFH word histogram, Washington views", work(""), "the pcl. twins",
                 work("pcl."), (samples.size() + step - 1) / step);
});

const bench::Group local_cases("local_cases", [] {
  LocalInputs shapes = local_inputs("data/modelnet10", 500);
  beside_twins(all_but_pfh, "1,024-point shapes", shapes);
  beside_twins({"pfh"}, "one 1,024-point shape", {shapes.front()});

  LocalInputs view = local_inputs("data/washington-pcd", 100);
  Cloud with_outlier = view.front().cloud.as<Cloud>();
  with_outlier.points.push_back({1000, 0, 0});
  with_outlier.colours.clear();
  const LocalInput far(Value::of(with_outlier));
  beside_twins(all_but_pfh, "one point 1 km away", {far});
  beside_twins({"pfh"}, "one point 1 km away, 20 keypoints", {far.at_most(20)});

  beside_twins(all_but_pfh, "radius 3 pcr", view, {{"radius", "3 pcr"}});
  beside_twins({"pfh"}, "radius 3 pcr", view, {{"radius", "3 pcr"}});

  view.front().keypoints = {};
  beside_twins({"spin_image", "shot", "fpfh"}, "every point", view);
  beside_twins({"usc"}, "every point, radius 10 pcr", view, {{"radius", "10 pcr"}});
  beside_twins({"pfh"}, "every point, radius 6 pcr", view, {{"radius", "6 pcr"}});
});

const bench::Group local_scene("local_scene", [] {
  // A Kinect frame has fewer valid points than this, so several stand side by side.
  constexpr std::size_t size = 300'000;
  Cloud joined{.viewpoint = Vec3{}};
  for (float shift = 0; const auto& sample : test::load(test::shared("data/scenes"), 4)) {
    for (const Vec3 point : sample.cloud().points)
      joined.points.push_back(point + Vec3{shift, 0, 0});
    shift += 3;
  }
  joined.points.resize(std::min(size, joined.points.size()));
  const LocalInputs scene{LocalInput(Value::of(joined))};
  const std::string what = fmt::format("scene of {} points", joined.points.size());
  beside_twins({"normals", "iss", "spin_image", "shot"}, what, scene);
  beside_twins({"usc", "fpfh"}, what + ", 100 keypoints", {scene[0].at_most(100)});
  beside_twins({"pfh"}, what + ", 20 keypoints", {scene[0].at_most(20)});
  for (const std::string name : {"normals", "iss", "fpfh", "pfh", "shot", "usc"}) {
    const bench::Work work = local_work(name, scene);
    bench::report(name + ", whole scene, two threads", bench::seconds(work, 2), "one thread",
                  bench::seconds(work));
  }
});

}  // namespace
}  // namespace descry
