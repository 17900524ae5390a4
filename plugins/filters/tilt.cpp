#include <algorithm>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Tilt {
  std::vector<double> angle{15};
  std::string axis = "x";
  bool thin = true;

  static void declare(Declaration<Tilt>& stage) {
    stage.filter("tilt",
                 "Tilts the object about its centre, in front of a camera that stays put. Gives "
                 "one copy for each angle.");
    stage.parameter("angle", &Tilt::angle, "Positive tips the object's top toward the camera.")
        .between(-180, 180)
        .unit("degrees");
    stage.parameter("axis", &Tilt::axis, "Turn about x to tilt, or about y to pan.")
        .one_of({"x", "y"});
    stage.parameter("thin", &Tilt::thin,
                    "Keep |cos(angle)| of the points, as a camera would of a slanted surface.");
  }

  void validate() const {
    if (angle.empty()) throw Error("angle is an empty list; give at least one");
  }

  Children<Cloud> operator()(const Cloud& cloud, const Attributes& attributes,
                             Random& random) const {
    const Vec3 centre = centroid(cloud.points), pivot = axis == "x" ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
    const char* attribute = axis == "x" ? "tilt" : "pan";
    Children<Cloud> copies;
    for (const double degrees : angle) {
      const double share = std::abs(std::cos(radians(degrees)));
      const double count = std::max(1.0, std::round(share * cloud.points.size()));
      Cloud seen = thin ? cloud.subset(random.choose(count, cloud.points.size())) : cloud;
      Child<Cloud> copy{moved(std::move(seen), Rotation::about(pivot, degrees), centre, centre)};
      copy.value.viewpoint = cloud.viewpoint;
      copy.attributes.set(attribute, attributes.number(attribute).value_or(0) + degrees);
      copies.push_back(std::move(copy));
    }
    return copies;
  }
};

DESCRY_STAGE(Tilt)

}  // namespace
}  // namespace descry
