#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/point_tree.hpp>

namespace descry {

struct Neighbour {
  /// Of the point, among those that the search was made from.
  std::uint32_t index = 0;
  float squared_distance = 0;

  bool operator==(const Neighbour&) const = default;
};

/// Finds the points near a place. Make one for a cloud, then ask it from any number of threads:
///
///   const NeighbourSearch search(cloud.points);
///   for (const Neighbour& near : search.within(centre, radius.metres())) ...
///
/// A centre that is one of the points finds itself too.
class NeighbourSearch {
 public:
  /// Copies the points, which must be finite.
  explicit NeighbourSearch(std::span<const Vec3> points) : tree_(points) {}

  /// The points strictly inside the radius, in an order that depends on the points alone.
  std::vector<Neighbour> within(Vec3 centre, float radius) const;
  /// The `count` nearest points, or all if there are fewer: nearest first, then by index.
  std::vector<Neighbour> nearest(Vec3 centre, std::size_t count) const;

  // The same, replacing the contents of `found`, which spares a loop an allocation a query.
  void within(Vec3 centre, float radius, std::vector<Neighbour>& found) const;
  void nearest(Vec3 centre, std::size_t count, std::vector<Neighbour>& found) const;

  const PointTree& tree() const { return tree_; }

 private:
  PointTree tree_;
};

/// Throws an `Error` that suggests the likely unit if a radius is far below the spacing of the
/// points or far above the size of the cloud, as when a file in millimetres is read as metres.
/// It costs next to nothing when the radius fits. `parameter` is the radius's name.
void check_radius(const Cloud& cloud, float radius, std::string_view parameter = "radius");

}  // namespace descry
