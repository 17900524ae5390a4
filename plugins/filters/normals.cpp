#include <descry/local_parameters.hpp>
#include <descry/local_shape.hpp>
#include <descry/neighbours.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct PlaneNormals : NormalsParameters {
  static void declare(Declaration<PlaneNormals>& stage) {
    stage.filter("normals",
                 "The normal of a plane fitted around each point. It faces the viewpoint or, on a "
                 "whole shape, away from the centroid. A point whose neighbours lie on a line has "
                 "none, and descriptors pass it over.");
    declare_parameters(stage);
  }

  Normals operator()(const Cloud& cloud) const {
    check_radius(cloud, radius.metres());
    const PointTree tree(cloud.points);
    const std::vector<LocalShape> shapes = local_shapes(tree, radius.metres(), ScatterAbout::mean);
    Normals normals{std::vector<Vec3>(shapes.size()), std::vector<float>(shapes.size())};
    for (std::size_t slot = 0; slot < shapes.size(); ++slot) {
      const LocalShape& shape = shapes[slot];
      if (shape.neighbours < 3 || shape.normal == Vec3{} || shape.l1 == 0) continue;
      const std::uint32_t point = tree.points().source[slot];
      normals.directions[point] = shape.normal;
      normals.curvatures[point] = shape.l3 / (shape.l1 + shape.l2 + shape.l3);
    }
    return finished(std::move(normals), cloud);
  }
};

DESCRY_STAGE(PlaneNormals)

}  // namespace
}  // namespace descry
