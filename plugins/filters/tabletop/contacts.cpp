#include "tabletop/contacts.hpp"

#include <algorithm>
#include <map>

#include "clusters.hpp"

namespace descry {
namespace {

/// A facet's voxels in one cube.
struct Presence {
  std::uint32_t facet;
  float count = 0;
  Vec3 sum = {};
};

struct SharedBorder {
  float strength = 0;
  /// The sum of the steps across it, from the first facet to the second, weighted by strength.
  Vec3 steps;
};

bool is_soft(const Plane& a, const Plane& b, Vec3 step, float voxel) {
  if (a.normal == Vec3{} || b.normal == Vec3{}) return true;
  if (std::abs(dot(step, unit(a.normal + b.normal))) > 0.6F * voxel) return false;
  return dot(a.normal, b.normal) > 0.8F || (a.height(b.point) < 0 && b.height(a.point) < 0);
}

}  // namespace

std::vector<Contact> find_contacts(const Surface& surface, const Facets& facets, float voxel,
                                   float gap) {
  // Facets are in contact if they share a cube of either of two staggered grids.
  std::map<std::pair<std::uint32_t, std::uint32_t>, SharedBorder> borders;
  std::vector<Vec3> centres(surface.centres.begin(), surface.centres.end());
  std::vector<Presence> present;
  for (int grid = 0; grid < 2; ++grid) {
    const Voxels cubes(centres, gap);
    const Members members(cubes.of_points(), cubes.count());
    for (std::uint32_t cube = 0; cube < cubes.count(); ++cube) {
      present.clear();
      for (const std::uint32_t i : members[cube]) {
        auto known = std::ranges::find(present, facets.of_voxels[i], &Presence::facet);
        if (known == present.end()) known = present.insert(known, {facets.of_voxels[i]});
        known->count += 1, known->sum = known->sum + centres[i];
      }
      for (const Presence& a : present) {
        for (const Presence& b : present) {
          if (a.facet >= b.facet) continue;
          SharedBorder& border = borders[{a.facet, b.facet}];
          const float strength = std::min(a.count, b.count);
          border.strength += strength;
          border.steps = border.steps + strength * ((1 / b.count) * b.sum - (1 / a.count) * a.sum);
        }
      }
    }
    for (Vec3& centre : centres) centre = centre + (gap / 2) * Vec3{1, 1, 1};
  }
  std::vector<Contact> contacts;
  for (const auto& [pair, border] : borders) {
    const auto [a, b] = pair;
    const Vec3 step = (1 / border.strength) * border.steps;
    contacts.push_back(
        {a, b, border.strength, is_soft(facets.all[a].plane, facets.all[b].plane, step, voxel)});
  }
  std::ranges::stable_sort(contacts, std::greater{}, &Contact::strength);
  return contacts;
}

}  // namespace descry
