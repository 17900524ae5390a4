#include "tabletop/planes.hpp"

#include <algorithm>
#include <limits>

#include "clusters.hpp"

namespace descry {
namespace {

/// Andrew's monotone chain, on x and y.
std::vector<Vec3> convex_outline(std::vector<Vec3> points) {
  std::ranges::sort(points, {}, [](Vec3 p) { return std::pair(p.x, p.y); });
  std::vector<Vec3> hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Vec3 p : points) {
      while (hull.size() >= start + 2 &&
             cross(hull.back() - hull.end()[-2], p - hull.back()).z <= 0) {
        hull.pop_back();
      }
      hull.push_back(p);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// The largest piece of a plane that its inliers cover. A cell counts only if it is surrounded,
/// which leaves out the lines where the plane cuts through walls and objects.
Sheet covered_piece(const Plane& plane, std::vector<Vec3> inliers, float cell) {
  const Rotation frame = plane.frame();
  for (Vec3& p : inliers) p = frame(p - plane.point), p.z = 0;
  const float pitch = 1.25F * cell;  // Slanted voxels leave holes in a raster of their own size.
  const Voxels raster(inliers, pitch);
  const std::vector<Vec3> centres = raster.means(inliers);
  std::vector<Vec3> solid;
  for (std::uint32_t i = 0; i < raster.count(); ++i) {
    int missing = 0;
    for (int k = 0; k < 9; ++k) missing += raster.beside(i, {k % 3 - 1, k / 3 - 1}) == Voxels::none;
    if (missing <= 1) solid.push_back(centres[i]);
  }
  if (solid.empty()) return {};

  // Objects and their shadows cut a table into islands.
  const std::vector<std::uint32_t> islands = euclidean_clusters(solid, 15 * cell);
  std::vector<int> sizes(solid.size());
  for (const std::uint32_t island : islands) ++sizes[island];
  const auto largest = std::ranges::max_element(sizes) - sizes.begin();
  const auto in_scene = [&](Vec3 p) { return plane.point + p.x * frame.x + p.y * frame.y; };
  Sheet sheet{plane};
  std::vector<Vec3> piece;
  for (std::size_t i = 0; i < solid.size(); ++i) {
    if (islands[i] != largest) continue;
    piece.push_back(solid[i]);
    sheet.cells.push_back(in_scene(solid[i]));
    sheet.area += pitch * pitch;
  }
  const std::vector<Vec3> hull = convex_outline(piece);
  for (std::size_t i = 0, before = hull.size() - 1; i < hull.size(); before = i++) {
    const Vec3 corner = in_scene(hull[i]);
    sheet.outline.push_back({corner, unit(cross(plane.normal, corner - in_scene(hull[before])))});
  }
  return sheet;
}

/// The plane that most voters lie on. Each guess is the tangent plane at one voter, which is right
/// far more often than a plane through three.
Plane likeliest_plane(const CoarseScene& scene, const std::vector<std::uint32_t>& voters,
                      float thickness, Random& random) {
  Plane best;
  std::ptrdiff_t most = -1;
  std::vector<Vec3> patch, places;
  for (const std::uint32_t voter : voters) places.push_back(scene.centres[voter]);
  for (int guess = 0; guess < 40; ++guess) {
    const std::uint32_t seed = voters[random.below(voters.size())];
    patch.clear();
    for (int k = 0; k < 27; ++k) {
      const std::uint32_t near = scene.voxels.beside(seed, {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1});
      if (near != Voxels::none) patch.push_back(scene.centres[near]);
    }
    const Plane plane = Plane::fitted(patch);
    const auto votes = std::ranges::count_if(
        places, [&](Vec3 p) { return std::abs(plane.height(p)) < thickness; });
    if (votes > most) most = votes, best = plane;
  }
  return best;
}

}  // namespace

float Sheet::inset(Vec3 point) const {
  float least = std::numeric_limits<float>::infinity();
  for (const Plane& side : outline) least = std::min(least, side.height(point));
  return least;
}

std::vector<Sheet> find_sheets(const CoarseScene& scene, float thickness, Random& random) {
  // Random points vote, so that the near table outweighs a far wall.
  const std::vector<std::uint32_t>& voxel_of = scene.voxels.of_points();
  std::vector<std::uint32_t> voters(1500);
  for (std::uint32_t& voter : voters) voter = voxel_of[random.below(voxel_of.size())];

  std::vector<Sheet> sheets;
  std::vector<Vec3> rest = scene.centres, inliers;
  for (int turn = 0; turn < 10 && voters.size() >= 20; ++turn) {
    Plane plane = likeliest_plane(scene, voters, thickness, random);
    const auto on_plane = [&](Vec3 p) { return std::abs(plane.height(p)) < thickness; };
    for (int round = 0; round < 3; ++round) {
      inliers.clear();
      for (const std::uint32_t voter : voters) {
        if (on_plane(scene.centres[voter])) inliers.push_back(scene.centres[voter]);
      }
      if (inliers.size() >= 3) plane = Plane::fitted(inliers);
    }
    inliers.clear();
    std::ranges::copy_if(rest, std::back_inserter(inliers), on_plane);
    std::erase_if(rest, on_plane);
    std::erase_if(voters, [&](std::uint32_t voter) { return on_plane(scene.centres[voter]); });
    Sheet sheet = covered_piece(plane, inliers, scene.cell);
    if (sheet.outline.size() >= 3) sheets.push_back(std::move(sheet));
  }
  return sheets;
}

}  // namespace descry
