#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Augment {
  int copies = 2;
  double turn = 10, scale = 1.1, stretch = 1.1, thin = 1;

  static void declare(Declaration<Augment>& stage) {
    stage.filter(
        "augment",
        "The cloud and copies of it, each thinned, stretched, scaled and turned at random about "
        "its centre, with the attribute copy. Use it with `when: train`.");
    stage.parameter("copies", &Augment::copies, "Besides the cloud itself.").between(1, 1000);
    stage
        .parameter("turn", &Augment::turn,
                   "Largest turn about z, either way: a view's roll, an upright shape's heading.")
        .between(0, 180)
        .unit("degrees");
    stage.parameter("scale", &Augment::scale, "Largest factor by which a copy grows or shrinks.")
        .between(1, 100);
    stage.parameter("stretch", &Augment::stretch, "The same, for each of x, y and z by itself.")
        .between(1, 100);
    stage.parameter("thin", &Augment::thin, "Largest factor by which a copy has fewer points.")
        .between(1, 1e6);
  }

  Children<Cloud> operator()(const Cloud& cloud, Random& random) const {
    const auto factor = [&](double most) {
      return static_cast<float>(std::pow(most, random.uniform(-1, 1)));
    };
    constexpr std::size_t least_points = 16;
    const Vec3 centre = centroid(cloud.points);
    Children<Cloud> all(copies + 1);
    all.front().value = cloud;
    for (int copy = 0; copy <= copies; ++copy) {
      all[copy].attributes.set("copy", copy);
      if (copy == 0) continue;
      const auto count = static_cast<double>(cloud.points.size());
      const auto kept = static_cast<std::size_t>(count / std::pow(thin, random.uniform()));
      all[copy].value =
          cloud.subset(random.choose(std::max(kept, least_points), cloud.points.size()));
      const Vec3 by = factor(scale) * Vec3{factor(stretch), factor(stretch), factor(stretch)};
      const Rotation rotation = Rotation::about({0, 0, 1}, random.uniform(-turn, turn));
      for (Vec3& point : all[copy].value.points) {
        const Vec3 p = point - centre;
        point = centre + rotation({p.x * by.x, p.y * by.y, p.z * by.z});
      }
      for (Vec3& n : all[copy].value.normals)
        n = rotation(unit({n.x / by.x, n.y / by.y, n.z / by.z}));
    }
    return all;
  }
};

DESCRY_STAGE(Augment)

}  // namespace
}  // namespace descry
