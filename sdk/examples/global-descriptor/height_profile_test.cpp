#include "height_profile.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  const descry::Cloud cloud{.points = {{0, 0, 1}, {0, 3, 1}, {1, 4, 1}, {2, 4, 1}}};
  const auto stage = descry::Harness::of<HeightProfile>({{"bins", "2"}});
  assert(stage.run<descry::Vector>(cloud).values == std::vector({0.75F, 0.25F}));
}
