#include <algorithm>
#include <set>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

TEST_CASE("the built-in data has twelve classes of ten objects seen from 36 pans") {
  const std::vector<Sample> samples = test::stage("synthetic").stage.list().samples;
  std::set<std::string> ids, labels, groups;
  std::set<double> pans;
  for (const Sample& sample : samples) {
    ids.insert(sample.id);
    labels.insert(sample.label);
    groups.insert(sample.group);
    pans.insert(sample.attributes.number("pan").value());
  }
  CHECK(ids.size() == 4320);
  CHECK(labels.size() == 12);
  CHECK(groups.size() == 120);
  CHECK(pans.size() == 36);
  CHECK(samples[1].attributes.number("pan") == 10);
  CHECK(samples[1].attributes.number("tilt") == 25);
}

TEST_CASE("synthetic views are distinct, of a handy size, and in front of the camera") {
  const Harness source = test::stage("synthetic", {{"views", "4"}, {"noise", "0"}});
  std::set<std::uint64_t> contents, fingerprints;
  for (const auto& [sample, value] : test::load(source)) {
    const auto& cloud = value.as<Cloud>();
    CAPTURE(sample.id);
    CHECK(cloud.points.size() > 300);
    CHECK(cloud.points.size() < 7000);
    CHECK(cloud.viewpoint == Vec3{});
    CHECK(std::ranges::min(cloud.points, {}, &Vec3::z).z > 0.2);
    contents.insert(digest(cloud));
    fingerprints.insert(source.stage.fingerprint(sample));
  }
  CHECK(contents.size() == 480);
  CHECK(fingerprints.size() == 480);
}

TEST_CASE("a synthetic view depends on its seed, and not on what else is made") {
  const auto view = [](const Harness::Parameters& parameters, const std::string& id) {
    const Stage source = test::stage("synthetic", parameters).stage;
    const std::vector<Sample> samples = source.list().samples;
    const auto sample = std::ranges::find(samples, id, &Sample::id);
    REQUIRE(sample != samples.end());
    return std::pair(source.fingerprint(*sample), hash_bytes(source.load(*sample).bytes()));
  };
  const auto usual = view({}, "mug/mug_2/view_10");
  CHECK(view({{"classes", "mug"}, {"objects", "2"}, {"views", "4"}}, "mug/mug_2/view_2") == usual);
  for (const char* name : {"seed", "distance"}) {
    const auto other = view({{name, "1"}}, "mug/mug_2/view_10");
    CHECK(other.first != usual.first);
    CHECK(other.second != usual.second);
  }
}

TEST_CASE("synthetic meshes stand on the table and face outward") {
  for (const auto& [sample, value] :
       test::load(test::stage("synthetic", {{"meshes", "true"}}), 3)) {
    const auto& [vertices, triangles] = value.as<Mesh>();
    const std::vector<Vec3>& points = vertices.points;
    CAPTURE(sample.id);
    CHECK(std::ranges::min(points, {}, &Vec3::z).z == Approx(0).margin(1e-4));
    double volume = 0;
    for (const auto [a, b, c] : triangles)
      volume += dot(points[a], cross(points[b], points[c])) / 6;
    CHECK(volume > 5e-6);
    CHECK(volume < 8e-3);
  }
}

TEST_CASE("impossible built-in data is refused") {
  CHECK_THROWS_WITH(test::stage("synthetic", {{"objects", "1000000"}}), mentions("from 1 to"));
  CHECK_THROWS_WITH(test::stage("synthetic", {{"classes", "[cup, cup]"}}), mentions("twice"));
  CHECK_THROWS_WITH(test::stage("synthetic", {{"distance", "2 pcr"}}), mentions("pcr"));
}

}  // namespace
}  // namespace descry
