#pragma once

#include <vector>

#include <descry/cloud.hpp>

namespace descry {

/// A point of a solid's outline: how far out it is, and how high.
struct Ring {
  double radius, height;
};

/// The shape of a horizontal slice, a superellipse.
struct Section {
  /// Its size along y for a size of 1 along x.
  double aspect = 1;
  /// 2 for an ellipse; the higher, the sharper the corners.
  double squareness = 2;
};

/// Sweeps an outline about the z axis. From the bottom's middle outward and up, it faces outward.
Mesh turned(const std::vector<Ring>& outline, Section section = {});

/// Cuts an outline's corners, twice over. Its ends stay.
std::vector<Ring> smoothed(std::vector<Ring> outline);

void append(Mesh& mesh, const Mesh& part);

/// Moves each vertex to `place(vertex)`.
Mesh warped(Mesh mesh, const auto& place) {
  for (Vec3& vertex : mesh.vertices.points) vertex = place(vertex);
  return mesh;
}

double surface_area(const Mesh& mesh);

}  // namespace descry
