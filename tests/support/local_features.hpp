#pragma once

#include <algorithm>
#include <numeric>

#include <descry/instruction_set.hpp>
#include <descry/random.hpp>

#include "support/stages.hpp"

namespace descry::test {

inline const std::vector<std::string> local_descriptors{"spin_image", "pfh", "fpfh", "shot", "usc"};

/// A view of a rough, hilly patch with no symmetry, its points about a millimetre apart.
inline Cloud hills(int side, std::uint64_t seed = 1) {
  Random random(seed);
  Cloud cloud{.viewpoint = Vec3{}};
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side, column = i % side;
    const double x = column + random.uniform(-0.3, 0.3), y = row + random.uniform(-0.3, 0.3);
    const double z = 4 * std::sin(x / 4) * std::cos(y / 5 + x / 9) + 0.1 * random.normal() + 100;
    cloud.points.push_back(
        1e-3F * Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
  }
  return cloud;
}

/// Clouds on which a neighbourhood has no plane, frame or size, with points a millimetre apart.
inline std::vector<std::pair<std::string, Cloud>> shapeless_clouds() {
  Cloud line, plane, outlier = hills(8);
  for (int i = 0; i < 64; ++i) {
    const int row = i / 8, column = i % 8;
    line.points.push_back(1e-3F * i * Vec3{0.6F, 0.48F, 0.64F});
    plane.points.push_back({1e-3F * row, 1e-3F * column, 1});
  }
  outlier.points.push_back({3e38F, -3e38F, 1000});
  return {{"nothing", {}},
          {"one point", {{{1, 2, 3}}}},
          {"three points", {{{0, 0, 0}, {1e-3F, 0, 0}, {0, 1e-3F, 0}}}},
          {"copies", {std::vector<Vec3>(70, {1, 2, 3})}},
          {"line", line},
          {"plane", plane},
          {"outlier", outlier}};
}

/// Runs a local descriptor, with normals if it takes them. Empty keypoints mean every point.
inline Value describe_locally(const Harness& descriptor, const Value& cloud, const Value& normals,
                              const Value& keypoints) {
  std::vector<Value> inputs{cloud};
  if (!descriptor.stage.type().name.ends_with("usc")) inputs.push_back(normals);
  if (keypoints.get_if<Keypoints>()) inputs.push_back(keypoints);
  return descriptor.transform(inputs);
}

/// The value that the given share of the values lie below.
inline double quantile_of(std::vector<double> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

inline double relative_l1(std::span<const float> row, std::span<const float> expected) {
  double error = 0, size = 0;
  const float *a = row.data(), *b = expected.data();
  for (std::size_t i = 0, count = row.size(); i < count; ++i) {
    error += a[i] > b[i] ? a[i] - b[i] : b[i] - a[i], size += b[i];
  }
  return error / size;
}

/// Calls `body` with the name of each instruction set, while that set is in use.
void on_each_instruction_set(const auto& body) {
  struct Restore {
    std::string before = instruction_set();
    ~Restore() { use_instruction_set(before); }
  } const restore;
  for (const std::string& set : instruction_sets()) {
    use_instruction_set(set);
    body(set);
  }
}

}  // namespace descry::test
