#include <algorithm>

#include <descry/plugin.hpp>

#include "clusters.hpp"
#include "tabletop/grouping.hpp"
#include "tabletop/table.hpp"

namespace descry {
namespace {

/// The labels under which two voxels are together if they are so under either of the given ones.
std::vector<std::uint32_t> coarsest(std::vector<std::uint32_t> first,
                                    const std::vector<std::uint32_t>& second) {
  DisjointSets sets(2 * first.size());
  for (std::size_t i = 0; i < first.size(); ++i) sets.join(first[i], first.size() + second[i]);
  for (std::uint32_t& label : first) label = sets.find(label);
  return first;
}

struct Tabletop {
  Length voxel = millimetres(5), plane_distance = millimetres(8), gap = millimetres(15);
  Length max_height = metres(1);
  int min_voxels = 50;
  bool split = true;
  std::string keep = "all";
  std::vector<double> up;

  static void declare(Declaration<Tabletop>& stage) {
    stage.filter("tabletop",
                 "Finds the table in a scene, and gives each object on it at full resolution, in "
                 "the scene's coordinates, largest first.");
    stage
        .parameter("voxel", &Tabletop::voxel,
                   "Edge of the voxels that objects are told apart on. It grows where the points "
                   "are too sparse to fill them.")
        .above(0);
    stage
        .parameter("plane_distance", &Tabletop::plane_distance,
                   "Points this near a plane belong to it, so thinner objects are not found.")
        .above(0);
    stage.parameter("gap", &Tabletop::gap, "Surfaces nearer than this may be one object.").above(0);
    stage.parameter("max_height", &Tabletop::max_height, "Ignore what is higher over the table.")
        .above(0);
    stage.parameter("min_voxels", &Tabletop::min_voxels, "An object has more voxels than this.")
        .at_least(0);
    stage.parameter("split", &Tabletop::split,
                    "Part touching and stacked objects at concave creases. It needs a view from "
                    "one place; other scenes are parted at gaps only.");
    stage
        .parameter(
            "keep", &Tabletop::keep,
            "Every object, or for captures of one object the largest, with all that touches it.")
        .one_of({"all", "largest"});
    stage.parameter("up", &Tabletop::up,
                    "Roughly the table's normal, as in [0, 0, 1], if the wrong plane is taken.");
  }

  void validate() const {
    if (!up.empty() && (up.size() != 3 || std::hypot(up[0], up[1], up[2]) == 0)) {
      throw Error("up takes a direction of three numbers, as in [0, 0, 1]");
    }
  }

  struct Segmentation {
    Table table;
    /// Indices of the scene's points.
    std::vector<std::vector<std::uint32_t>> objects;
  };

  /// Each voxel's object.
  std::vector<std::uint32_t> objects_of(const Voxels& voxels, const std::vector<Vec3>& centres,
                                        float size, const Plane& table, Vec3 eye) const {
    const float reach = gap.metres() * size / voxel.metres();
    if (!split || table.height(eye) <= 0) return euclidean_clusters(centres, reach);
    // Creases can be told from edges only if this eye really saw the surface.
    const Sight sight(centres, size, eye);
    const auto hidden =
        std::ranges::count_if(centres, [&](Vec3 p) { return sight.behind(p) > 6 * size; });
    if (10 * hidden > std::ssize(centres)) return euclidean_clusters(centres, reach);

    const Surface surface(voxels, centres, eye);
    const auto objects =
        group_facets(surface, find_facets(surface, size), sight, table, size, reach);
    return keep == "all" ? objects : coarsest(objects, euclidean_clusters(centres, reach));
  }

  Segmentation segment(const Cloud& cloud, Random& random) const {
    require_points(cloud);
    const CoarseScene scene(cloud.points, 4 * voxel.metres());
    const float thickness = plane_distance.metres();
    const Vec3 upward = up.empty() ? Vec3{} : Vec3(up[0], up[1], up[2]);
    Segmentation found{find_table(cloud, scene, thickness, upward, random), {}};
    const Sheet& top = found.table.top;
    const std::vector<std::uint32_t> over =
        points_over(found.table, cloud, scene, thickness, max_height.metres());
    if (over.empty()) return found;

    std::vector<Vec3> points;
    points.reserve(over.size());
    for (const std::uint32_t i : over) points.push_back(cloud.points[i]);
    float size = voxel.metres();
    Voxels voxels(points, size);
    // Voxels with hardly two points would not touch their neighbours.
    for (int round = 0; round < 4 && points.size() < 2.2 * voxels.count(); ++round) {
      voxels = Voxels(points, size *= 1.25F);
    }
    const std::vector<Vec3> centres = voxels.means(points);
    const std::vector<std::uint32_t> labels =
        objects_of(voxels, centres, size, top.plane, cloud.viewpoint.value_or(Vec3{}));

    const Members voxels_of(labels, labels.size());
    std::vector<std::uint32_t> numbers(labels.size(), Voxels::none);
    for (std::uint32_t label = 0; label < labels.size(); ++label) {
      const auto members = voxels_of[label];
      if (std::ssize(members) <= min_voxels) continue;
      // What stands beside the table is outside its outline; a bump in it barely clears it.
      const auto on_table = std::ranges::count_if(members, [&](std::uint32_t i) {
        return top.plane.height(centres[i]) > 1.4F * thickness && top.inset(centres[i]) > 0;
      });
      if (8 * on_table < std::ssize(members)) continue;
      numbers[label] = found.objects.size();
      found.objects.emplace_back();
    }
    for (std::size_t i = 0; i < over.size(); ++i) {
      const std::uint32_t number = numbers[labels[voxels.of_points()[i]]];
      if (number != Voxels::none) found.objects[number].push_back(over[i]);
    }
    std::ranges::stable_sort(found.objects, std::greater{}, std::ranges::size);
    if (keep == "largest" && !found.objects.empty()) found.objects.resize(1);
    return found;
  }

  Children<Cloud> operator()(const Cloud& cloud, Random& random) const {
    Children<Cloud> children;
    for (const auto& object : segment(cloud, random).objects) {
      children.push_back({cloud.subset(object)});
    }
    if (children.empty() && keep == "largest") {
      throw Error(
          "nothing stands on the table; lower plane_distance or min_voxels for a small object");
    }
    return children;
  }

  /// The scene with the table's outline, and each object numbered and in its own colour.
  Drawing draw(const Cloud& cloud, Random& random) const {
    constexpr std::array<Colour, 9> palette{{{31, 119, 180},
                                             {255, 127, 14},
                                             {44, 160, 44},
                                             {214, 39, 40},
                                             {148, 103, 189},
                                             {140, 86, 75},
                                             {227, 119, 194},
                                             {188, 189, 34},
                                             {23, 190, 207}}};
    const auto [table, objects] = segment(cloud, random);
    Drawing drawing;
    std::vector<char> taken(cloud.points.size());
    drawing.points.push_back({{}, {200, 200, 200}});
    for (std::size_t k = 0; k < objects.size(); ++k) {
      drawing.points.push_back({cloud.subset(objects[k]).points, palette[k % palette.size()]});
      drawing.texts.push_back({centroid(drawing.points.back().positions), std::to_string(k), {}});
      for (const std::uint32_t i : objects[k]) taken[i] = true;
    }
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (!taken[i]) drawing.points[0].positions.push_back(cloud.points[i]);
    }
    drawing.lines.push_back({{table.top.outline.back().point}, {60, 60, 60}});
    for (const Plane& side : table.top.outline) drawing.lines[0].positions.push_back(side.point);
    return drawing;
  }
};

DESCRY_STAGE(Tabletop)

}  // namespace
}  // namespace descry
