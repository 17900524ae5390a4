#include <algorithm>
#include <set>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

TEST_CASE("real data sets are listed and read", "[data]") {
  using Row = std::tuple<std::string, std::size_t, std::size_t, std::size_t>;
  const auto [folder, samples, classes, groups] =
      GENERATE(Row{"washington-300", 600, 51, 300}, Row{"washington-masked", 137, 2, 8},
               Row{"washington-pcd", 29, 25, 28}, Row{"tableware", 104, 12, 0},
               Row{"modelnet10", 4899, 10, 0}, Row{"household-meshes", 41, 8, 0},
               Row{"scenes", 12, 0, 0}, Row{"samples", 7, 0, 0});
  CAPTURE(folder);
  std::set<std::string> labels{""}, objects{""};
  const auto loaded = test::load(test::shared("data/" + folder));
  for (const auto& [sample, value] : loaded) {
    labels.insert(sample.label);
    objects.insert(sample.group);
  }
  CHECK(loaded.size() == samples);
  CHECK(labels.size() - 1 == classes);
  CHECK(objects.size() - 1 == groups);
}

TEST_CASE("a Washington view is the same cloud from its PCD and from its depth crop", "[data]") {
  const auto share_within = [](const Cloud& some, const Cloud& others) {
    std::vector<Vec3> sorted = others.points;
    std::ranges::sort(sorted, {}, &Vec3::x);
    double near = 0;
    for (const Vec3 point : some.points) {
      auto other = std::ranges::lower_bound(sorted, point.x - 1e-4F, {}, &Vec3::x);
      while (other != sorted.end() && other->x < point.x + 1e-4F && norm(*other - point) > 1e-4)
        ++other;
      if (other != sorted.end() && norm(*other - point) <= 1e-4) ++near;
    }
    return near / static_cast<double>(some.points.size());
  };
  int pairs = 0;
  for (const auto& [sample, value] : test::load(test::shared("data/washington-pcd"))) {
    for (const char* folder : {"data/washington-300/", "data/washington-masked/"}) {
      const auto file = test::shared(folder + sample.id + "_depthcrop.png");
      if (!exists(file)) continue;
      CAPTURE(file);
      const auto crop = test::load(file).at(0);
      CHECK(share_within(crop.cloud(), value.as<Cloud>()) >= 0.9);
      CHECK(share_within(value.as<Cloud>(), crop.cloud()) >= 0.9);
      CHECK(crop.sample.attributes.entries == sample.attributes.entries);
      ++pairs;
    }
  }
  CHECK(pairs >= 10);
}

TEST_CASE("real views have a viewpoint, and real whole shapes have none", "[data]") {
  for (const std::string folder : {"tableware", "washington-pcd", "modelnet10"}) {
    for (const auto& loaded : test::load(test::shared("data/" + folder), 7)) {
      CHECK(loaded.cloud().viewpoint.has_value() == (folder != "modelnet10"));
    }
  }
}

}  // namespace
}  // namespace descry
