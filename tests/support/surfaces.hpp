#pragma once

// Clouds whose answers are known in closed form.

#include <descry/geometry.hpp>
#include <descry/random.hpp>

namespace descry::test {

/// A square of `side` x `side` points with x and y from -1 to 1, at the height z(x, y).
inline Cloud height_field(int side, const auto& z) {
  Cloud cloud{.viewpoint = Vec3{0, 0, 10}};
  for (int i = 0; i < side * side; ++i) {
    const auto [row, column] = std::div(i, side);
    const float x = 2.F * column / (side - 1) - 1, y = 2.F * row / (side - 1) - 1;
    cloud.points.push_back({x, y, static_cast<float>(z(x, y))});
  }
  return cloud;
}

/// Random points of a sphere about the origin.
inline Cloud random_sphere(int count, float radius, std::uint64_t seed = 0) {
  Random random(seed);
  Cloud cloud;
  for (int i = 0; i < count; ++i) {
    const auto draw = [&] { return static_cast<float>(random.normal()); };
    cloud.points.push_back(radius * unit({draw(), draw(), draw()}));
  }
  return cloud;
}

/// One point, two, copies of one, lines along each axis, a plane, and a sphere with a far outlier.
inline std::vector<Cloud> degenerate_clouds() {
  std::vector<Cloud> clouds{
      {{{1, 2, 3}}}, {{{0, 0, 1}, {0, 0.01F, 1}}}, {std::vector(50, Vec3{1, 1, 1})}};
  for (const Vec3 step : {Vec3{0.01F, 0, 0}, Vec3{0, 0.01F, 0}, Vec3{0, 0, 0.01F}}) {
    Cloud& line = clouds.emplace_back();
    for (int i = 0; i < 50; ++i) line.points.push_back(static_cast<float>(i) * step);
  }
  clouds.push_back(height_field(12, [](float, float) { return 0; }));
  clouds.push_back(random_sphere(200, 0.05F));
  clouds.back().points.push_back({1e9, -1e9, 1e9});
  return clouds;
}

/// The distance between two vectors, over the length of the second.
inline double relative_error(const auto& ours, const auto& truth) {
  double errors = 0, squares = 0;
  for (std::size_t i = 0; i < std::size(truth); ++i) {
    errors += std::pow(ours.at(i) - truth[i], 2), squares += std::pow(truth[i], 2);
  }
  return std::sqrt(errors / squares);
}

}  // namespace descry::test
