#include "clusters.hpp"

#include <algorithm>

#include <descry/geometry.hpp>
#include <descry/point_tree.hpp>
#include <descry/voxels.hpp>

namespace descry {
namespace {

/// Whether some point of one set is nearer than `gap` to some point of the other.
bool touch(std::span<const Vec3> points, std::span<const std::uint32_t> first,
           std::span<const std::uint32_t> second, float gap) {
  const auto near = [&](Vec3 a, Vec3 b) { return dot(a - b, a - b) < gap * gap; };
  if (near(points[first[0]], points[second[0]])) return true;
  // Their bounds spare two dense cubes that are just apart a test of every pair.
  std::vector<Vec3> others;
  others.reserve(second.size());
  for (const std::uint32_t i : second) others.push_back(points[i]);
  const auto [low, high] = bounds(others);
  return std::ranges::any_of(first, [&](std::uint32_t i) {
    return squared_gap({low, high}, Box::at(points[i])) < gap * gap &&
           std::ranges::any_of(others, [&](Vec3 other) { return near(points[i], other); });
  });
}

}  // namespace

Members::Members(std::span<const std::uint32_t> labels, std::size_t count) : starts_(count + 2) {
  for (const std::uint32_t label : labels) {
    if (label < count) ++starts_[label + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  positions_.resize(starts_.back());
  for (std::uint32_t i = 0; i < labels.size(); ++i) {
    if (labels[i] < count) positions_[starts_[labels[i] + 1]++] = i;
  }
}

std::vector<std::uint32_t> euclidean_clusters(std::span<const Vec3> points, float gap) {
  // A cube's diagonal is shorter than the gap, so only whole cubes need joining.
  const Voxels cubes(points, gap / 1.7321F);
  const Members members(cubes.of_points(), cubes.count());
  DisjointSets sets(cubes.count());
  const auto link = [&](std::uint32_t a, Voxels::Cell step) {
    const std::uint32_t b = cubes.beside(a, step);
    if (b != Voxels::none && sets.find(a) != sets.find(b) &&
        touch(points, members[a], members[b], gap))
      sets.join(a, b);
  };
  // Shared faces join most cubes. Any link that is still missing has an end outside the largest
  // set.
  static const std::vector<Voxels::Cell> steps = Voxels::forward_steps(2);
  std::vector<std::uint32_t> sizes(cubes.count());
  for (std::uint32_t a = 0; a < cubes.count(); ++a) {
    for (const Voxels::Cell step : std::span(steps).first(3)) link(a, step);
  }
  for (std::uint32_t a = 0; a < cubes.count(); ++a) ++sizes[sets.find(a)];
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
  std::vector<std::uint32_t> rest;
  for (std::uint32_t a = 0; a < cubes.count(); ++a) {
    if (sets.find(a) != largest) rest.push_back(a);
  }
  for (const auto [x, y, z] : steps) {
    for (const std::uint32_t a : rest) link(a, {x, y, z}), link(a, {-x, -y, -z});
  }
  std::vector<std::uint32_t> labels = cubes.of_points();
  for (std::uint32_t& label : labels) label = sets.find(label);
  return labels;
}

}  // namespace descry
