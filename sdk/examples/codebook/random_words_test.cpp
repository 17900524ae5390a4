#include "random_words.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  descry::LocalFeatures features;
  features.add({}, std::array{0.F, 1.F});
  features.add({}, std::array{1.F, 0.F});

  auto stage = descry::Harness::of<RandomWords>({{"size", "2"}});
  stage.fit(std::vector{features}, {0});
  assert(stage.run<descry::Vector>(features).values == std::vector({0.5F, 0.5F}));
}
