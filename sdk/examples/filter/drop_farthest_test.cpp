#include "drop_farthest.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  const descry::Cloud cloud{.points = {{0, 0, 1}, {9, 9, 9}, {1, 0, 1}, {0, 1, 1}}};
  const auto stage = descry::Harness::of<DropFarthest>({{"share", "0.25"}});
  const std::vector<descry::Vec3> near{{0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
  assert(stage.run<descry::Cloud>(cloud).points == near);
}
