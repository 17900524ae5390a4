#pragma once

#include <descry/plugin.hpp>

namespace descry {

/// The base of a stage that can sum its codes separately in each part of the object.
struct Pooling {
  std::vector<int> cells{1, 1, 1};
  bool rings = false;

  template <class S>
  static void declare_pooling(Declaration<S>& stage) {
    stage
        .parameter("cells", &Pooling::cells,
                   "Pool on a grid over the features' bounding box: its cells along x, y and z, or "
                   "one number for all three. A feature is shared between the nearest cells.")
        .between(1, 8);
    stage.parameter("rings", &Pooling::rings,
                    "Pool in rings about the z axis through the features' centroid, so that turns "
                    "about z change nothing. `cells` then counts rings (x) and layers (z).");
  }
  /// Fails if `cells` is malformed, or would make a vector too long to work with.
  void check_cells(std::size_t values_per_cell) const;

  std::size_t cell_count() const;

  /// The part of one row of the features that falls to one cell.
  struct Share {
    std::uint32_t row = 0, cell = 0;
    float weight = 0;
  };
  /// In the order of the rows. Each row's weights sum to 1.
  std::vector<Share> shares(const LocalFeatures& features) const;
};

}  // namespace descry
