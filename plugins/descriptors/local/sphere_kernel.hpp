#pragma once

// Kernels for the descriptors that divide a sphere in a local frame: SHOT and USC.

#include <span>

#include "local/frame.hpp"

namespace descry {

struct WeightedScatter {
  float xx, xy, xz, yy, yz, zz;
  /// Of the points that are not at the centre.
  std::size_t count;
};

/// About the centre, with weights 1 - distance / radius.
WeightedScatter weighted_scatter(Vec3 centre, const PointColumns& near, float radius);

/// How many points have a negative coordinate along the axis.
std::size_t count_behind(Vec3 centre, const PointColumns& near, Vec3 axis);

/// Adds the points' votes to SHOT's 32 histograms of `bins` bins.
void vote_shot(const LocalFrame& frame, const PointColumns& near, float radius, int bins,
               std::span<float> row);

struct ShellGrid {
  float inner_radius, radius;
  int azimuths, elevations, shells;
};

/// Adds the weight of each point, which is found by its slot, to its cell of the grid.
void vote_usc(const LocalFrame& frame, const PointColumns& near, const ShellGrid& grid,
              const float* weights, std::span<float> row);

}  // namespace descry
