#pragma once

#include "clusters.hpp"
#include "tabletop/facets.hpp"

namespace descry {

/// Facets that are taken to be of one object.
struct Piece {
  /// Its largest facets, which stand for all.
  std::vector<const Facet*> facets;
  float voxels = 0;
  /// Heights over the table.
  float bottom = 0, top = 0;

  struct Shape {
    Vec3 centre;
    /// Its two largest extents, and the largest as seen from above.
    float length = 0, width = 0, across = 0;
    /// The shares of it that face up, and that are hollow.
    float lid = 0, hollow = 0;
    /// How much its normals differ: 0 for one flat face.
    float roundness = 0;
  };
  Shape shape(const Plane& table) const;

  /// The share of `other` that is in front of this piece's faces: none, if the two are one convex
  /// body. A point must stand out by more than `tolerance`.
  float protrusion(const Piece& other, float tolerance) const;
};

/// Pieces as they grow, each found by any of its facets.
class Pieces {
 public:
  Pieces(const std::vector<Facet>& facets, const Plane& table);

  /// The number of the first facet of the same piece.
  std::uint32_t first(std::uint32_t facet) { return sets_.find(facet); }
  bool together(std::uint32_t a, std::uint32_t b) { return first(a) == first(b); }
  const Piece& operator[](std::uint32_t facet) { return pieces_[first(facet)]; }
  void join(std::uint32_t a, std::uint32_t b);

 private:
  DisjointSets sets_;
  std::vector<Piece> pieces_;
};

}  // namespace descry
