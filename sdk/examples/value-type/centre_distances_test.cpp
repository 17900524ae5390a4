#include "centre_distances.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  const descry::Cloud cloud{.points = {{-2, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
  const auto distances = descry::Harness::of<CentreDistances>().run<CentreDistancesValue>(cloud);
  const auto stage = descry::Harness::of<CentreDistancesQuantiles>({{"count", "2"}});
  assert(stage.run<descry::Vector>(distances).values == std::vector({1.F, 2.F}));
}
