#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Noise {
  Length sigma = millimetres(1);
  std::string along = "all";

  static void declare(Declaration<Noise>& stage) {
    stage.filter("noise", "Moves each point by Gaussian noise.");
    stage.parameter("sigma", &Noise::sigma, "Standard deviation.").between(0, 1e6);
    stage
        .parameter("along", &Noise::along,
                   "All three axes, or only the ray from the viewpoint, as a depth camera errs.")
        .one_of({"all", "ray"});
  }

  Cloud operator()(const Cloud& cloud, Random& random) const {
    const bool on_ray = along == "ray";
    if (on_ray && !cloud.viewpoint) {
      throw Error("the cloud has no viewpoint, and so no rays; set along to all");
    }
    const auto draw = [&, scale = sigma.metres()] {
      return scale * static_cast<float>(random.normal());
    };
    Cloud result = cloud;
    for (Vec3& p : result.points) {
      p = p + (on_ray ? draw() * unit(p - *cloud.viewpoint) : Vec3{draw(), draw(), draw()});
    }
    return result;
  }
};

DESCRY_STAGE(Noise)

}  // namespace
}  // namespace descry
