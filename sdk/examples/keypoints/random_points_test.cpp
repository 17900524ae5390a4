#include "random_points.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  const descry::Cloud cloud{.points = std::vector<descry::Vec3>(100)};
  auto stage = descry::Harness::of<RandomPoints>({{"count", "10"}});
  const auto first = stage.run<descry::Keypoints>(cloud).indices;
  assert(first.size() == 10);
  stage.seed = 1;
  assert(stage.run<descry::Keypoints>(cloud).indices != first);
}
