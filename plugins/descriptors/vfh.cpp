#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"

namespace descry {
namespace {

/// PCL's version fills only a third of two angle blocks, leaves the distance block empty, and lets
/// the camera's distance into the viewpoint block. This one keeps its other conventions.
struct Vfh {
  int bins = 45, view_bins = 128;

  static void declare(Declaration<Vfh>& stage) {
    stage.descriptor("vfh",
                     "Viewpoint Feature Histogram: three angles and the distance between each "
                     "point and the centroid, then the normals' angles to the line of sight (to z "
                     "for a whole shape). Each block sums to 100.");
    stage.parameter("bins", &Vfh::bins, "Bins in each of the four shape blocks.").between(1, 1024);
    stage.parameter("view_bins", &Vfh::view_bins, "Bins in the viewpoint block.").between(1, 1024);
  }

  Vector operator()(const Cloud& cloud, const Normals& normals) const {
    require_points(cloud);
    std::vector<Vec3> points, directions;
    for (std::size_t i = 0; i < cloud.points.size(); ++i) {
      if (!normals.defined(i)) continue;
      points.push_back(cloud.points[i]);
      directions.push_back(normals.directions[i]);
    }
    const Vec3 centre = centroid(points), mean_normal = centroid(directions);
    const Vec3 sight = cloud.viewpoint ? unit(*cloud.viewpoint - centre) : Vec3{0, 0, 1};
    float reach = 0;
    for (const Vec3 point : points) reach = std::max(reach, norm(point - centre));

    std::vector<float> counts(4 * bins + view_bins);
    const auto vote = [&](int block, float fraction) {
      ++counts[block * bins + bin_of(fraction, block < 4 ? bins : view_bins)];
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
      vote(4, (dot(directions[i], sight) + 1) / 2);
      Vec3 line = unit(points[i] - centre), source = mean_normal, target = directions[i];
      if (std::abs(dot(source, line)) < std::abs(dot(target, line))) {
        std::swap(source, target);
        line = -line;
      }
      const Vec3 v = unit(cross(line, source));
      if (v == Vec3{}) continue;
      const float turn = std::atan2(dot(cross(source, v), target), dot(source, target));
      vote(0, turn / (2 * std::numbers::pi_v<float>)+0.5F);
      vote(1, (dot(v, target) + 1) / 2);
      vote(2, (dot(source, line) + 1) / 2);
      vote(3, norm(points[i] - centre) / reach);
    }
    for (int block = 0; block < 5; ++block) {
      scale_to_sum(std::span(counts).subspan(block * bins, block < 4 ? bins : view_bins), 100);
    }
    return {counts};
  }
};

DESCRY_STAGE(Vfh)

}  // namespace
}  // namespace descry
