#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include <descry/neighbours.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct UniformKeypoints {
  Length radius = pcr(6);

  static void declare(Declaration<UniformKeypoints>& stage) {
    stage.keypoints("uniform_keypoints",
                    "Sparse sampling: in each occupied cube of a grid, the point nearest its "
                    "centre.");
    stage.parameter("radius", &UniformKeypoints::radius, "The side of a cube.").above(0);
  }

  /// The best point so far in one cube. Cubes are numbered in doubles, which no outlier overflows.
  struct Cube {
    std::array<double, 3> corner{};
    double off_centre = 0;
    std::uint32_t point = 0;
  };

  struct CornerHash {
    std::size_t operator()(const std::array<double, 3>& corner) const {
      std::uint64_t hash = 0;
      for (const double each : corner)
        hash = Random(hash ^ std::bit_cast<std::uint64_t>(each)).next();
      return hash;
    }
  };

  static Cube cube_of(Vec3 point, std::uint32_t index, double per_metre) {
    Cube cube{.point = index};
    for (int axis = 0; const float coordinate : {point.x, point.y, point.z}) {
      const double scaled = coordinate * per_metre;
      cube.corner[axis] = std::floor(scaled) + 0.0;  // The sum turns -0 into 0.
      cube.off_centre += std::pow(scaled - cube.corner[axis++] - 0.5, 2);
    }
    return cube;
  }

  Keypoints operator()(const Cloud& cloud) const {
    check_radius(cloud, radius.metres());
    const double per_metre = 1.0 / radius.metres();
    std::unordered_map<std::array<double, 3>, Cube, CornerHash> cubes;
    Cube* best = nullptr;
    for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
      const Cube cube = cube_of(cloud.points[i], i, per_metre);
      // In a scan, most points are in the cube of the one before.
      if (!best || best->corner != cube.corner)
        best = &cubes.try_emplace(cube.corner, cube).first->second;
      if (cube.off_centre < best->off_centre) *best = cube;
    }
    Keypoints keypoints;
    for (const auto& [corner, cube] : cubes) keypoints.indices.push_back(cube.point);
    std::ranges::sort(keypoints.indices);
    return keypoints;
  }
};

DESCRY_STAGE(UniformKeypoints)

}  // namespace
}  // namespace descry
