#include "tabletop/pieces.hpp"

#include <algorithm>

namespace descry {

Piece::Shape Piece::shape(const Plane& table) const {
  std::vector<Vec3> samples;
  Vec3 normals;
  float all = 0, lid = 0, hollow = 0;
  for (const Facet* facet : facets) {
    samples.insert(samples.end(), facet->samples.begin(), facet->samples.end());
    normals = normals + facet->voxels * facet->plane.normal;
    all += facet->voxels;
    if (dot(facet->plane.normal, table.normal) > 0.9F) lid += facet->voxels;
    if (facet->hollow) hollow += facet->voxels;
  }
  const PrincipalAxes solid = principal_axes(samples);
  for (Vec3& p : samples) p = p - table.height(p) * table.normal;
  return {solid.centroid,
          extent_of(solid.variances[0]),
          extent_of(solid.variances[1]),
          extent_of(principal_axes(samples).variances[0]),
          lid / all,
          hollow / all,
          1 - norm(normals) / all};
}

float Piece::protrusion(const Piece& other, float tolerance) const {
  constexpr float slope_error = 0.04F;  // Of a facet's plane.
  float ahead = 0, all = 0;
  for (const Facet* face : facets) {
    const auto stands_out = [&](Vec3 p) {
      const float excess = face->plane.height(p) - tolerance;
      return excess > 0 && excess > slope_error * norm(p - face->plane.point);
    };
    for (const Facet* part : other.facets) {
      const float weight = face->voxels * part->voxels;
      all += weight;
      // A bowl's own far side is in front of its inner faces.
      if (face->hollow) continue;
      ahead += weight * std::ranges::count_if(part->samples, stands_out) / part->samples.size();
    }
  }
  return ahead / all;
}

Pieces::Pieces(const std::vector<Facet>& facets, const Plane& table) : sets_(facets.size()) {
  const auto height = [&](Vec3 p) { return table.height(p); };
  for (const Facet& facet : facets) {
    const auto [low, high] = std::ranges::minmax(facet.samples, {}, height);
    pieces_.push_back({{&facet}, facet.voxels, height(low), height(high)});
  }
}

void Pieces::join(std::uint32_t a, std::uint32_t b) {
  if (together(a, b)) return;
  Piece& kept = pieces_[std::min(first(a), first(b))];
  const Piece gone = std::move(pieces_[std::max(first(a), first(b))]);
  sets_.join(a, b);
  kept.voxels += gone.voxels;
  kept.bottom = std::min(kept.bottom, gone.bottom), kept.top = std::max(kept.top, gone.top);
  kept.facets.insert(kept.facets.end(), gone.facets.begin(), gone.facets.end());
  constexpr std::size_t most = 48;  // Bounds the cost of comparing two pieces.
  if (kept.facets.size() <= most) return;
  std::ranges::stable_sort(kept.facets, std::greater{}, &Facet::voxels);
  kept.facets.resize(most);
}

}  // namespace descry
