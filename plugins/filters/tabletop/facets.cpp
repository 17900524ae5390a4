#include "tabletop/facets.hpp"

#include <algorithm>
#include <map>

#include "clusters.hpp"

namespace descry {
namespace {

constexpr std::uint32_t no_facet = Voxels::none;
/// Cosines: normals keep within 20 degrees of their facet's, and a smooth surface turns by less
/// than 13 from one voxel to the next.
constexpr float same_facet = 0.94F, smooth_step = 0.975F;

/// The voxels, roughly from the flattest to the most bent.
std::vector<std::uint32_t> flattest_first(const Surface& surface) {
  constexpr std::uint32_t grades = 64;
  std::vector<std::uint32_t> grade_of;
  grade_of.reserve(surface.flatness.size());
  for (const float flatness : surface.flatness) {
    grade_of.push_back(
        std::clamp(2 * grades * std::sqrt(std::abs(1 - flatness)), 0.F, grades - 1.F));
  }
  const Members members(grade_of, grades);
  std::vector<std::uint32_t> order;
  for (std::uint32_t grade = 0; grade < grades; ++grade) {
    order.insert(order.end(), members[grade].begin(), members[grade].end());
  }
  return order;
}

/// Grows a facet from a seed, over the free voxels that keep near its plane and its normal.
Plane grow(const Surface& surface, float voxel, std::uint32_t label,
           std::vector<std::uint32_t>& members, std::vector<std::uint32_t>& labels) {
  const Vec3 seed = surface.centres[members[0]];
  Vec3 offsets, normals;
  Plane plane;
  labels[members[0]] = label;
  for (std::size_t done = 0; done < members.size();) {
    const std::uint32_t next = members[done++];
    offsets = offsets + (surface.centres[next] - seed), normals = normals + surface.normals[next];
    plane = {seed + (1 / static_cast<float>(done)) * offsets, unit(normals)};
    for (const std::uint32_t near : surface.around(next)) {
      if (labels[near] == no_facet && dot(surface.normals[near], plane.normal) > same_facet &&
          std::abs(plane.height(surface.centres[near])) < 0.7F * voxel) {
        labels[near] = label;
        members.push_back(near);
      }
    }
  }
  return plane;
}

Facet facet_of(const Surface& surface, const Plane& plane,
               const std::vector<std::uint32_t>& members) {
  Facet facet{plane};
  const std::size_t count = std::min<std::size_t>(members.size(), 24);
  for (std::size_t i = 0; i < count; ++i) {
    facet.samples.push_back(surface.centres[members[i * members.size() / count]]);
  }
  return facet;
}

/// Hollow surfaces break into facets where the normal has drifted too far, and not at any crease.
void find_hollows(const Surface& surface, Facets& facets) {
  struct Border {
    int smooth = 0, all = 0;
  };
  std::map<std::pair<std::uint32_t, std::uint32_t>, Border> borders;
  for (std::uint32_t i = 0; i < surface.centres.size(); ++i) {
    for (const std::uint32_t j : surface.around(i)) {
      const std::uint32_t a = facets.of_voxels[i], b = facets.of_voxels[j];
      if (a >= b || b == no_facet) continue;
      Border& border = borders[{a, b}];
      border.smooth += dot(surface.normals[i], surface.normals[j]) > smooth_step;
      ++border.all;
    }
  }
  for (const auto& [pair, border] : borders) {
    const Plane &a = facets.all[pair.first].plane, &b = facets.all[pair.second].plane;
    const float rise = 0.07F * norm(a.point - b.point);
    if (border.smooth >= 6 && border.smooth > 0.5F * border.all && a.height(b.point) > rise &&
        b.height(a.point) > rise) {
      facets.hollows.push_back(pair);
      facets.all[pair.first].hollow = facets.all[pair.second].hollow = true;
    }
  }
}

/// Gives the voxels along edges to the neighbouring facet whose plane they are nearest.
void spread(const Surface& surface, float limit, Facets& facets) {
  std::vector<std::uint32_t>& labels = facets.of_voxels;
  std::vector<std::uint32_t> front;
  for (std::uint32_t i = 0; i < labels.size(); ++i) {
    if (labels[i] == no_facet) front.push_back(i);
  }
  std::vector<std::pair<std::uint32_t, std::uint32_t>> claims;
  while (!front.empty()) {
    claims.clear();
    for (const std::uint32_t i : front) {
      std::pair best{limit, no_facet};
      for (const std::uint32_t near : surface.around(i)) {
        if (labels[near] == no_facet) continue;
        const float height = facets.all[labels[near]].plane.height(surface.centres[i]);
        best = std::min(best, {std::abs(height), labels[near]});
      }
      if (best.second != no_facet) claims.emplace_back(i, best.second);
    }
    front.clear();
    for (const auto& [i, label] : claims) labels[i] = label;
    for (const auto& [i, label] : claims) {
      std::ranges::copy_if(surface.around(i), std::back_inserter(front),
                           [&](std::uint32_t near) { return labels[near] == no_facet; });
    }
    std::ranges::sort(front);
    front.erase(std::unique(front.begin(), front.end()), front.end());
  }
}

/// Makes a facet with no normal of each island that is too small or rough to have any.
void collect_scraps(const Surface& surface, Facets& facets) {
  std::vector<std::uint32_t>& labels = facets.of_voxels;
  for (std::uint32_t seed = 0; seed < labels.size(); ++seed) {
    if (labels[seed] != no_facet) continue;
    std::vector members{seed};
    labels[seed] = static_cast<std::uint32_t>(facets.all.size());
    for (std::size_t done = 0; done < members.size(); ++done) {
      for (const std::uint32_t near : surface.around(members[done])) {
        if (labels[near] == no_facet) labels[near] = labels[seed], members.push_back(near);
      }
    }
    facets.all.push_back(facet_of(surface, {surface.centres[seed], {}}, members));
  }
}

}  // namespace

Facets find_facets(const Surface& surface, float voxel) {
  Facets facets{.of_voxels = std::vector(surface.centres.size(), no_facet)};
  std::vector<std::uint32_t>& labels = facets.of_voxels;
  std::vector<std::uint32_t> members;
  std::vector<char> tried(labels.size());
  for (const std::uint32_t seed : flattest_first(surface)) {
    if (labels[seed] != no_facet || tried[seed]) continue;
    const auto label = static_cast<std::uint32_t>(facets.all.size());
    members = {seed};
    const Plane plane = grow(surface, voxel, label, members, labels);
    // The blur along an edge grows into a strip that has no inside.
    const auto inner = std::ranges::count_if(members, [&](std::uint32_t i) {
      const auto same = [&](std::uint32_t near) { return labels[near] == label; };
      return surface.around(i).size() >= 7 && std::ranges::all_of(surface.around(i), same);
    });
    if (inner >= 2 && members.size() >= 16) {
      facets.all.push_back(facet_of(surface, plane, members));
    } else {
      for (const std::uint32_t i : members) labels[i] = no_facet, tried[i] = true;
    }
  }
  find_hollows(surface, facets);
  spread(surface, voxel, facets);
  spread(surface, 1e9, facets);
  collect_scraps(surface, facets);
  for (const std::uint32_t label : labels) ++facets.all[label].voxels;
  return facets;
}

}  // namespace descry
