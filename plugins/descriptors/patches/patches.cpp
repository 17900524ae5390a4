#include "patches.hpp"

#include <algorithm>

#include <descry/voxels.hpp>

#include "patch_kernel.hpp"

namespace descry {

std::vector<float> quantiles(std::span<float> values, std::span<const float> shares) {
  std::vector<float> found;
  auto from = values.begin();
  for (const float share : shares) {
    // Rounding to the nearest treats both ends alike.
    const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::nth_element(from, at, values.end());
    found.push_back(*(from = at));
  }
  return found;
}

std::vector<float> quantiles(std::span<const Vec3> points, Vec3 direction,
                             std::span<const float> shares) {
  std::vector<float> values(points.size());
  std::ranges::transform(points, values.begin(), [&](Vec3 p) { return dot(p, direction); });
  return quantiles(values, shares);
}

void Patches::fit_box() {
  constexpr float least_side = 0.05F;
  const auto fit = [&](Vec3 axis, float Vec3::*coordinate) {
    const std::vector<float> ends = quantiles(points, axis, std::array{0.005F, 0.995F});
    middle.*coordinate = (ends[0] + ends[1]) / 2;
    sides.*coordinate = std::max(ends[1] - ends[0], least_side);
  };
  fit({1, 0, 0}, &Vec3::x), fit({0, 1, 0}, &Vec3::y), fit({0, 0, 1}, &Vec3::z);
}

float Patches::total_area() const {
  float total = 0;
  for (std::size_t i = 0; i < points.size(); ++i) total += area(i);
  return total;
}

Export Patches::exported() const {
  Cloud cloud{.points = points};
  for (const Patch& patch : scales.front()) cloud.normals.push_back(patch.normal);
  return cloud.exported();
}

namespace {

float rms_radius(const PrincipalAxes& spread) {
  const auto [a, b, c] = spread.variances;
  const auto radius = static_cast<float>(std::sqrt(a + b + c));
  if (!std::isnormal(radius)) throw Error("the cloud has no size: it takes two distinct points");
  return radius;
}

struct MakePatches {
  bool view = false;
  std::optional<std::string> up;
  double cell = 0.1, radius = 0.2;

  static void declare(Declaration<MakePatches>& stage) {
    stage.filter("patches",
                 "Thins, centres and scales the cloud, and measures the surface about each point "
                 "at three scales. Its lengths are shares of the cloud's root-mean-square radius, "
                 "so it fits any size and density.");
    stage.parameter("view", &MakePatches::view,
                    "Whether the cloud is a camera's view, not a whole shape. Without a viewpoint "
                    "the camera is at the origin or, if that is inside the object, looks along z.");
    stage
        .parameter("up", &MakePatches::up,
                   "The upward axis: by default z for a shape, and -y for a view (z if the camera "
                   "looks along y).")
        .one_of({"x", "y", "z", "-x", "-y", "-z"});
    stage.parameter("cell", &MakePatches::cell, "The points in a cube of this side become one.")
        .between(0.03, 0.5);
    stage
        .parameter("radius", &MakePatches::radius,
                   "Of the finest patches; widened where the cloud is too sparse for it.")
        .between(0.05, 1);
    stage.default_converter();
  }

  Patches operator()(const Cloud& cloud) const {
    require_points(cloud);
    const PrincipalAxes spread = principal_axes(cloud.points);
    const float size = rms_radius(spread);
    Patches result{.points = thinned(cloud.points, spread, size), .is_view = view};

    // Thinning moves the centroid from where the points are dense to the middle of the surface.
    const PrincipalAxes even = principal_axes(result.points);
    const float rescale = rms_radius(even);
    const auto [first, second, third] = spread.axes;
    const Rotation turn = frame(cloud, spread.centroid, size);
    for (Vec3& point : result.points) {
      const Vec3 p = (1 / rescale) * (point - even.centroid);
      point = turn(p.x * first + p.y * second + p.z * third);
    }
    result.unit = size * rescale;
    result.fit_box();

    constexpr double least_radius_in_spacings = 2.6;
    const double spacing = resolution(Cloud{.points = result.points});
    result.radius = static_cast<float>(std::max(radius, least_radius_in_spacings * spacing));
    const PointTree tree(result.points);
    for (int scale = 0; scale < Patches::scale_count; ++scale) {
      for (Patch& patch :
           result.scales.emplace_back(fit_patches(tree, std::ldexp(result.radius, scale)))) {
        if (patch.normal.y > 0) patch.normal = -patch.normal;
      }
    }
    return result;
  }

 private:
  /// The cubes lie along the principal axes, with one about the centroid, so the same points merge
  /// however the cloud is turned. The result is in those axes.
  std::vector<Vec3> thinned(const std::vector<Vec3>& points, const PrincipalAxes& spread,
                            float size) const {
    const Rotation onto_axes{spread.axes[0], spread.axes[1], spread.axes[2]};
    const auto half = static_cast<float>(cell / 2);
    std::vector<Vec3> scaled(points.size());
    std::ranges::transform(points, scaled.begin(), [&](Vec3 p) {
      return onto_axes((1 / size) * (p - spread.centroid)) + Vec3{half, half, half};
    });
    return Voxels(scaled, 2 * half).means(scaled);
  }

  Rotation frame(const Cloud& cloud, Vec3 centre, float size) const {
    const std::string name = up.value_or(view ? "-y" : "z");
    const Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    const Vec3 axis = name.back() == 'x' ? x : name.back() == 'y' ? y : z;
    Vec3 upward = name.front() == '-' ? -axis : axis;
    Vec3 ahead = axis == y ? z : y;
    if (view) {
      const Vec3 sight = centre - cloud.viewpoint.value_or(Vec3{});
      ahead = norm(sight) > (cloud.viewpoint ? 0.01F : 2) * size ? unit(sight) : z;
      if (std::abs(dot(ahead, upward)) > 0.8F) upward = axis == z ? -y : z;
    }
    const Vec3 right = unit(cross(ahead, upward));
    return {right, ahead, cross(right, ahead)};
  }
};

DESCRY_STAGE(MakePatches)

}  // namespace
}  // namespace descry
