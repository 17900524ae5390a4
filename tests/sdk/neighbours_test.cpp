#include <algorithm>
#include <numeric>

#include <descry/instruction_set.hpp>
#include <descry/length.hpp>
#include <descry/neighbours.hpp>
#include <descry/random.hpp>

#include "support/catch.hpp"

namespace descry {
namespace {

/// Clumps of many sizes, a heap of copies of one point, and a far outlier.
Cloud clumps() {
  Random random(1);
  Cloud cloud;
  for (const float size : {0.01F, 0.1F, 1.F}) {
    for (int i = 0; i < 250; ++i) {
      const auto draw = [&] { return static_cast<float>(random.normal()); };
      cloud.points.push_back(size * Vec3{draw() + 3, draw(), draw() / 10});
    }
  }
  cloud.points.insert(cloud.points.end(), 70, cloud.points[5]);
  cloud.points.push_back({1e30F, 0, -1e3F});
  random.shuffle(cloud.points);
  return cloud;
}

std::vector<Neighbour> all_by_distance(const Cloud& cloud, Vec3 centre) {
  std::vector<Neighbour> all;
  for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
    all.push_back({i, dot(cloud.points[i] - centre, cloud.points[i] - centre)});
  }
  std::ranges::stable_sort(all, {}, &Neighbour::squared_distance);
  return all;
}

Cloud square_lattice(int side, float step) {
  Cloud cloud;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) cloud.points.push_back(step * Vec3{1.F * x, 1.F * y, 0});
  }
  return cloud;
}

TEST_CASE("neighbours are those that trying every point finds") {
  const Cloud cloud = clumps();
  const NeighbourSearch search(cloud.points);
  for (const std::string& set : instruction_sets()) {
    use_instruction_set(set);
    for (std::size_t i = 0; i < cloud.points.size(); i += 23) {
      const std::vector<Neighbour> all = all_by_distance(cloud, cloud.points[i]);
      for (const int count : {1, 7, 100}) {
        CHECK(search.nearest(cloud.points[i], count) == std::vector(&all[0], &all[count]));
      }
      for (const float radius : {0.004F, 0.1F, 2.F}) {
        std::vector<Neighbour> inside = all, found = search.within(cloud.points[i], radius);
        std::erase_if(inside, [&](Neighbour n) { return n.squared_distance >= radius * radius; });
        std::ranges::sort(inside, {}, &Neighbour::index);
        std::ranges::sort(found, {}, &Neighbour::index);
        CHECK(found == inside);
      }
    }
  }
  use_instruction_set(instruction_sets().front());
}

TEST_CASE("a search is strictly inside its radius, and works on few points") {
  CHECK(NeighbourSearch(square_lattice(9, 1).points).within({4, 4, 0}, 2).size() == 9);
  CHECK(NeighbourSearch(square_lattice(2, 1).points).nearest({}, 10).size() == 4);
  const NeighbourSearch nothing(Cloud{}.points);
  CHECK(nothing.within({}, 1).empty());
  CHECK(nothing.nearest({}, 1).empty());
}

TEST_CASE("a tree large enough to be built in parallel finds the same") {
  const Cloud cloud = square_lattice(300, 1);
  const NeighbourSearch search(cloud.points);
  for (const float x : {3.F, 149.F, 150.F, 290.F})
    CHECK(search.within({x, x, 0}, 2.1F).size() == 13);
  CHECK(resolution(cloud) == 1);
}

TEST_CASE("resolution is the trimmed mean distance to the nearest other place") {
  Cloud cloud = clumps();
  const double measured = resolution(cloud);
  std::vector<double> nearest;
  for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
    float least = 1e30F;
    bool is_first_copy = true;
    for (std::uint32_t j = 0; j < cloud.points.size(); ++j) {
      const float distance = norm(cloud.points[i] - cloud.points[j]);
      if (distance > 0) least = std::min(least, distance);
      if (distance == 0 && j < i) is_first_copy = false;
    }
    if (is_first_copy && least < 1e30F) nearest.push_back(least);
  }
  std::ranges::sort(nearest);
  std::erase_if(nearest,
                [limit = 10 * nearest[nearest.size() / 2]](double d) { return d > limit; });
  CHECK(measured == Approx(std::reduce(nearest.begin(), nearest.end()) / nearest.size()));

  cloud.points.insert(cloud.points.end(), 100000, cloud.points[0]);
  CHECK(resolution(cloud) == Approx(measured));
  CHECK_THROWS_WITH(resolution({std::vector<Vec3>(99)}), mentions("two distinct points"));
  CHECK_THROWS_WITH(resolution({}), mentions("two distinct points"));
}

TEST_CASE("a radius that cannot fit the cloud suggests the unit") {
  CHECK_THROWS_WITH(check_radius(square_lattice(20, 1.3F), 0.01F), mentions("radius is 0.01 m") &&
                                                                       mentions("1.3 m apart") &&
                                                                       mentions("unit: mm"));
  CHECK_THROWS_WITH(check_radius(square_lattice(20, 0.13F), 0.01F), mentions("unit: cm"));
  CHECK_THROWS_WITH(check_radius(square_lattice(20, 0.0013F), 10), mentions("bare number"));
  for (const float radius : {0.0005F, 0.01F, 0.5F}) {
    CHECK_NOTHROW(check_radius(square_lattice(20, 0.0013F), radius));
  }
  CHECK_NOTHROW(check_radius(clumps(), 0.01F));
  CHECK_NOTHROW(check_radius({std::vector<Vec3>(99)}, 0.01F));
  CHECK_NOTHROW(check_radius(square_lattice(2, 1), 0.01F));
}

}  // namespace
}  // namespace descry
