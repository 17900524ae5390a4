#include "clusters.hpp"

#include <algorithm>

#include <descry/voxels.hpp>

namespace descry {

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
  const auto touch = [&](std::uint32_t a, std::uint32_t b) {
    return std::ranges::any_of(members[a], [&](std::uint32_t i) {
      return std::ranges::any_of(members[b], [&](std::uint32_t j) {
        const Vec3 step = points[i] - points[j];
        return dot(step, step) < gap * gap;
      });
    });
  };
  DisjointSets sets(cubes.count());
  const auto link = [&](std::uint32_t a, Voxels::Cell step) {
    const std::uint32_t b = cubes.beside(a, step);
    if (b != Voxels::none && sets.find(a) != sets.find(b) && touch(a, b)) sets.join(a, b);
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
