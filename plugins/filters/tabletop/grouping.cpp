#include "tabletop/grouping.hpp"

#include <algorithm>
#include <map>

#include "tabletop/contacts.hpp"
#include "tabletop/pieces.hpp"

namespace descry {
namespace {

/// The rules that make objects of facets. Most objects are convex; each further rule is for one way
/// in which they are not, or are not seen whole. The limits were set on synthetic crowded scenes
/// and on Kinect views of single objects.
struct Grouping {
  const std::vector<Facet>& facets;
  const std::vector<Contact> contacts;
  const Plane table;
  const float voxel;
  Pieces pieces{facets, table};

  float protrusion(std::uint32_t from, std::uint32_t of) {
    return pieces[from].protrusion(pieces[of], voxel / 2);
  }

  void join_if_convex(std::uint32_t a, std::uint32_t b) {
    if (!pieces.together(a, b) && protrusion(a, b) + protrusion(b, a) < 0.06F) pieces.join(a, b);
  }

  /// Long borders come first, so an object is whole by the time that a neighbour is tried on it.
  void join_convex_bodies() {
    for (const Contact& contact : contacts) join_if_convex(contact.a, contact.b);
  }

  /// Joins the inside of a cup or a bowl to its outside, which ends at the same rim.
  void join_vessels() {
    struct Side {
      std::uint32_t facet;
      float top;
      Piece::Shape shape;
    };
    std::vector<Side> sides;
    for (std::uint32_t i = 0; i < facets.size(); ++i) {
      if (pieces.first(i) == i) sides.push_back({i, pieces[i].top, pieces[i].shape(table)});
    }
    for (const auto& [outside, rim, wall] : sides) {
      if (pieces[outside].voxels < 30) continue;
      for (const auto& [inside, top, hole] : sides) {
        const float apart = norm(cross(hole.centre - wall.centre, table.normal));
        if (std::abs(rim - top) > 3 * voxel || apart > 1.1F * std::max(wall.across, hole.across)) {
          continue;
        }
        const bool open = wall.lid < 0.1F && hole.lid < 0.3F && wall.roundness > 0.05F;
        const bool fits = hole.hollow > 0.4F ? protrusion(inside, outside) < 0.15F : open;
        if (fits && protrusion(outside, inside) < 0.15F) pieces.join(inside, outside);
      }
    }
  }

  /// Whether something nearer, and nothing else, interrupts a surface between two places.
  bool hidden_between(const Sight& sight, Vec3 from, Vec3 to) const {
    const int steps = 2 + static_cast<int>(norm(to - from) / voxel);
    int open = 0, hidden = 0;
    for (int i = 0; i < steps; ++i) {
      const float depth = sight.behind(from + (static_cast<float>(i) / steps) * (to - from));
      open += depth<-2 * voxel, hidden += depth> 3 * voxel;
    }
    return hidden > 0 && open <= 2 + 0.3F * hidden;  // An occluder also casts a shadow.
  }

  /// Joins the halves of a face that something nearer cuts in two.
  void join_behind_occluders(const Sight& sight) {
    constexpr float farthest = 0.3F;
    std::vector<std::uint32_t> order(facets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return facets[i].plane.point.x; });
    for (auto a = order.begin(); a != order.end(); ++a) {
      for (auto b = a + 1; b != order.end(); ++b) {
        const Plane &p = facets[*a].plane, &q = facets[*b].plane;
        const Vec3 line = q.point - p.point;
        if (line.x > farthest) break;
        const bool level = dot(p.normal, q.normal) > 0.98F &&
                           std::abs(dot(line, p.normal + q.normal)) < 1.2F * voxel;
        if (level && norm(line) < farthest && !pieces.together(*a, *b) &&
            hidden_between(sight, p.point, q.point)) {
          join_if_convex(*a, *b);
        }
      }
    }
  }

  /// Joins the pieces of a dented or crumpled object, whose long border is mostly no crease or
  /// step.
  void join_across_soft_borders() {
    for (int round = 0; round < 8; ++round) {
      std::map<std::pair<std::uint32_t, std::uint32_t>, float> leads;
      for (const auto [a, b, strength, soft] : contacts) {
        if (pieces.together(a, b)) continue;
        leads[std::minmax({pieces.first(a), pieces.first(b)})] += soft ? strength : -strength;
      }
      std::vector<bool> grown(facets.size());  // Their borders must be measured again.
      for (const auto& [pair, lead] : leads) {
        const auto [a, b] = pair;
        if (grown[a] || grown[b]) continue;
        if (lead < 0.07F * std::min(pieces[a].voxels, pieces[b].voxels)) continue;
        pieces.join(a, b);
        grown[a] = grown[b] = true;
      }
    }
  }

  /// Whether a piece is too slight to be an object beside this body: a scrap, a neck or a handle.
  bool is_part(const Piece& piece, const Piece& body) const {
    if (piece.voxels < 100) return true;
    if (piece.bottom < 0.025F || piece.voxels > 0.3F * body.voxels) return false;
    const Piece::Shape shape = piece.shape(table);
    return shape.length < 0.08F && shape.width < 0.04F;
  }

  void attach_parts() {
    for (const Contact& contact : contacts) {
      if (pieces.together(contact.a, contact.b)) continue;
      const Piece &a = pieces[contact.a], &b = pieces[contact.b];
      if (a.voxels < b.voxels ? is_part(a, b) : is_part(b, a)) pieces.join(contact.a, contact.b);
    }
  }
};

}  // namespace

std::vector<std::uint32_t> group_facets(const Surface& surface, const Facets& facets,
                                        const Sight& sight, const Plane& table, float voxel,
                                        float gap) {
  Grouping grouping{facets.all, find_contacts(surface, facets, voxel, gap), table, voxel};
  for (const auto& [a, b] : facets.hollows) grouping.pieces.join(a, b);
  grouping.join_convex_bodies();
  grouping.join_vessels();
  grouping.join_behind_occluders(sight);
  grouping.join_across_soft_borders();
  grouping.attach_parts();
  std::vector<std::uint32_t> objects = facets.of_voxels;
  for (std::uint32_t& label : objects) label = grouping.pieces.first(label);
  return objects;
}

}  // namespace descry
