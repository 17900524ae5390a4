#include "plane_offsets.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  // Eight points of a plane, and one alone.
  descry::Cloud cloud;
  for (int i = 0; i < 8; ++i) cloud.points.push_back({0.001F * i, 0.001F * (i % 2), 1});
  cloud.points.push_back({5, 5, 5});
  const descry::Normals normals{std::vector<descry::Vec3>(9, {0, 0, -1}), std::vector<float>(9)};

  const auto stage = descry::Harness::of<PlaneOffsets>({{"radius", "2 cm"}, {"bins", "3"}});
  const auto features = stage.run<descry::LocalFeatures>(cloud, normals, descry::Keypoints{{0, 8}});
  assert(features.matrix.values == std::vector({0.F, 1.F, 0.F}));
  assert(features.left_out == 1);
}
