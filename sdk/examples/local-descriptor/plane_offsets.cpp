#include <algorithm>

#include <descry/neighbours.hpp>
#include <descry/plugin.hpp>

struct PlaneOffsets {
  descry::Length radius = descry::pcr(15);
  int bins = 12;

  static void declare(descry::Declaration<PlaneOffsets>& stage) {
    stage.descriptor("plane_offsets", "How far the neighbours lie from the tangent plane.");
    stage.parameter("radius", &PlaneOffsets::radius, "Of the neighbourhood.").above(0);
    stage.parameter("bins", &PlaneOffsets::bins, "From -radius to radius.").between(2, 1000);
  }

  descry::LocalFeatures operator()(const descry::Cloud& cloud, const descry::Normals& normals,
                                   const descry::Keypoints& keypoints) const {
    const descry::NeighbourSearch search(cloud.points);
    descry::LocalFeatures features;
    features.matrix.columns = bins;
    for (const std::uint32_t index : keypoints.indices) {
      const descry::Vec3 centre = cloud.points[index];
      const std::vector<descry::Neighbour> neighbours = search.within(centre, radius.metres());
      if (!normals.defined(index) || neighbours.size() < 5) {
        ++features.left_out;  // No row is better than a made-up one.
        continue;
      }
      std::vector<float> row(bins);
      for (const descry::Neighbour& near : neighbours) {
        const float offset = dot(cloud.points[near.index] - centre, normals.directions[index]);
        const int bin = (offset / radius.metres() + 1) / 2 * bins;
        row[std::clamp(bin, 0, bins - 1)] += 1.F / neighbours.size();
      }
      features.add(centre, row);
    }
    return features;
  }
};

DESCRY_PLUGIN("plane_offsets", "1.0.0", PlaneOffsets)
