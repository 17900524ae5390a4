#include "nearest_mean.cpp"

#include <cassert>

#include <descry/harness.hpp>

int main() {
  const std::vector<descry::Vector> vectors{{{0, 0}}, {{2, 0}}, {{9, 9}}};
  auto stage = descry::Harness::of<NearestMean>();
  stage.fit(vectors, {0, 0, 1});
  assert(stage.run<descry::Prediction>(descry::Vector{{1, 1}}).label == 0);
  assert(stage.run<descry::Prediction>(descry::Vector{{7, 8}}).label == 1);
}
