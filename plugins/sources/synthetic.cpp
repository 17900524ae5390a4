#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/depth_camera.hpp>
#include <descry/plugin.hpp>

#include "synthetic/household.hpp"
#include "synthetic/solids.hpp"

namespace descry {
namespace {

struct Synthetic {
  std::vector<std::string> classes = household_classes();
  int objects = 10;
  int views = 36;
  std::vector<double> tilts{25};
  std::optional<Length> distance;
  Length noise = metres(DepthCamera{}.noise);
  bool meshes = false;
  int seed = 0;

  static void declare(Declaration<Synthetic>& stage) {
    stage.source("synthetic",
                 "The built-in data: procedurally varied household objects on a turntable, seen by "
                 "a noisy depth camera. Each view has the attributes pan and tilt.");
    stage.parameter("classes", &Synthetic::classes, "The classes to make.")
        .one_of(household_classes());
    stage.parameter("objects", &Synthetic::objects, "Objects in each class.").at_least(1);
    stage.parameter("views", &Synthetic::views, "Evenly spaced pan angles at each tilt.")
        .at_least(1);
    stage.parameter("tilts", &Synthetic::tilts, "The camera's angles above the table.")
        .between(-90, 90)
        .unit("degrees");
    stage
        .parameter("distance", &Synthetic::distance,
                   "From the camera to the object. By default 0.4 to 1.2 m, by the object's size, "
                   "so that a view has a few thousand points.")
        .between(0.2, 5);
    stage
        .parameter("noise", &Synthetic::noise,
                   "Standard deviation of a depth of 1 m. It grows with the square of the depth.")
        .between(0, 0.05);
    stage.parameter("meshes", &Synthetic::meshes,
                    "Give each object once, as a mesh that stands on z = 0, instead of its views.");
    stage.parameter("seed", &Synthetic::seed, "Another seed gives other objects.").at_least(0);
  }

  void validate() const {
    constexpr double most_samples = 5e6;
    const double samples = 1. * objects * classes.size() * views_per_object();
    if (samples < 1 || samples > most_samples) {
      throw Error(fmt::format("classes x objects x views x tilts must be from 1 to {}, not {}",
                              most_samples, samples));
    }
    if (std::set(classes.begin(), classes.end()).size() < classes.size() ||
        std::set(tilts.begin(), tilts.end()).size() < tilts.size()) {
      throw Error("classes and tilts must not name anything twice");
    }
    if (noise.in_pcr || (distance && distance->in_pcr)) {
      throw Error("noise and distance cannot be in pcr, which is measured on the finished view");
    }
  }

  /// Which view of which object a sample is.
  struct Shot {
    std::string name;
    std::uint64_t object;
    double pan, tilt;

    void fields(auto& archive) { archive(name, object, pan, tilt); }
  };

  std::size_t views_per_object() const { return meshes ? 1 : views * tilts.size(); }

  Shot shot(std::size_t index) const {
    const std::size_t object = index / views_per_object(), view = index % views_per_object();
    return {classes.at(object / objects), object % objects + 1, 360. * (view % views) / views,
            meshes ? 0 : tilts[view / views]};
  }

  Listing list() const {
    Listing listing{.layout = meshes ? "built-in meshes" : "built-in views"};
    listing.samples.resize(classes.size() * objects * views_per_object());
    for (std::size_t i = 0; i < listing.samples.size(); ++i) {
      const auto [name, object, pan, tilt] = shot(i);
      const std::string group = fmt::format("{0}/{0}_{1}", name, object);
      Sample& sample = listing.samples[i];
      sample = {.id = group, .label = name, .group = group, .locator = std::to_string(i)};
      if (meshes) continue;
      sample.id += fmt::format("/view_{}", i % views_per_object() + 1);
      sample.attributes.set("pan", pan);
      sample.attributes.set("tilt", tilt);
    }
    return listing;
  }

  std::uint64_t fingerprint(const Sample& sample) const {
    return digest(seed, shot(std::stoul(sample.locator)), meshes, noise.amount,
                  distance.value_or(Length{}).amount);
  }

  std::variant<Cloud, Mesh> load(const Sample& sample) const {
    const Shot view = shot(std::stoul(sample.locator));
    Mesh mesh = household_object(view.name, Random(digest(seed, view.name, view.object)));
    if (meshes) return mesh;

    Random random(digest(seed, view));
    // Nobody aims perfectly, so even a round object's views differ without any noise.
    const auto slip = [&] { return static_cast<float>(random.uniform(-0.01, 0.01)); };
    const float height = std::ranges::max(mesh.vertices.points, {}, &Vec3::z).z;
    const Vec3 target{slip(), slip(), height / 2 + slip()};
    const double range = distance ? distance->amount : 0.22 + 2.3 * std::sqrt(surface_area(mesh));
    const DepthCamera camera{.intrinsics = {350, 350, 319.5, 239.5}, .noise = noise.amount};
    Cloud cloud =
        camera.render(mesh, CameraPose::orbiting(target, range, view.pan, view.tilt), random).cloud;
    if (cloud.points.empty()) throw Error("the camera sees nothing; lower the distance");
    return cloud;
  }
};

DESCRY_STAGE(Synthetic)

}  // namespace
}  // namespace descry
