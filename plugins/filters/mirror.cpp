#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Mirror {
  std::vector<std::string> axes{"x"};

  static void declare(Declaration<Mirror>& stage) {
    stage.filter("mirror",
                 "The cloud and its mirror images, with the attribute mirror. A view is mirrored "
                 "about its camera, a whole shape about its centre. Use it with `when: train`.");
    stage.parameter("axes", &Mirror::axes, "One image for each; x swaps a view's left and right.")
        .one_of({"x", "y", "z"});
  }

  Children<Cloud> operator()(const Cloud& cloud) const {
    const Vec3 pivot = cloud.viewpoint ? *cloud.viewpoint : centroid(cloud.points);
    Children<Cloud> images{{cloud}};
    images.back().attributes.set("mirror", "none");
    for (const std::string& axis : axes) {
      Rotation flip;
      Vec3& row = axis == "x" ? flip.x : axis == "y" ? flip.y : flip.z;
      row = -row;
      images.push_back({moved(cloud, flip, pivot, pivot)});
      images.back().attributes.set("mirror", axis);
    }
    return images;
  }
};

DESCRY_STAGE(Mirror)

}  // namespace
}  // namespace descry
