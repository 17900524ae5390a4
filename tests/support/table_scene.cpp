#include "support/table_scene.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <unordered_map>

#include <descry/geometry.hpp>

#include "support/folder.hpp"
#include "support/stages.hpp"

namespace descry::test {
namespace {

/// Sweeps an outline of (radius, height) about z.
Mesh lathe(const std::vector<std::pair<float, float>>& outline, std::uint32_t sides = 48) {
  Mesh mesh;
  for (const auto& [radius, height] : outline) {
    const auto ring = static_cast<std::uint32_t>(mesh.vertices.points.size());
    for (std::uint32_t i = 0; i < sides; ++i) {
      const auto angle = static_cast<float>(radians(360.0 * (i + 0.5) / sides));
      mesh.vertices.points.push_back({radius * std::cos(angle), radius * std::sin(angle), height});
      if (ring == 0) continue;
      const std::uint32_t a = ring + i, b = ring + (i + 1) % sides;
      mesh.triangles.push_back({a - sides, b - sides, b});
      mesh.triangles.push_back({a - sides, b, a});
    }
  }
  return mesh;
}

void add_mesh(Mesh& whole, const Mesh& part, const Rotation& rotation, Vec3 place) {
  const auto base = static_cast<std::uint32_t>(whole.vertices.points.size());
  for (const Vec3 p : part.vertices.points) whole.vertices.points.push_back(rotation(p) + place);
  for (const auto [a, b, c] : part.triangles) {
    whole.triangles.push_back({base + a, base + b, base + c});
  }
}

/// An object, with the upright box or cylinder that others must keep out of.
struct Thing {
  Mesh mesh;
  Vec3 half;
  bool round = true, flat_top = false;
  Vec3 place = {};
  double yaw = 0;

  /// How far its footprint reaches along a direction.
  float reach(Vec3 direction) const {
    const Vec3 d = Rotation::about({0, 0, 1}, -yaw)(direction);
    return dot(place, direction) +
           (round ? half.x : half.x * std::abs(d.x) + half.y * std::abs(d.y));
  }
  bool within(float margin, const Thing& other) const {
    if (place.z >= other.place.z + 2 * other.half.z || other.place.z >= place.z + 2 * half.z) {
      return false;
    }
    std::vector<Vec3> axes{unit({other.place.x - place.x, other.place.y - place.y, 0})};
    for (const double angle : {0, 90, 180, 270}) {
      for (const double turn : {yaw, other.yaw}) {
        axes.push_back(Rotation::about({0, 0, 1}, turn + angle)({1, 0, 0}));
      }
    }
    return std::ranges::none_of(axes, [&](Vec3 d) { return reach(d) + other.reach(-d) < -margin; });
  }
};

Thing random_thing(Random& random) {
  const auto between = [&](double low, double high) -> float { return random.uniform(low, high); };
  const double kind = random.uniform();
  if (kind < 0.5) {
    std::array sizes{between(0.015, 0.04), between(0.035, 0.09), between(0.05, 0.14)};
    random.shuffle(sizes);
    const Vec3 half{sizes[0], sizes[1], sizes[2]};
    return {box_mesh(half), half, false, true};
  }
  const float r = between(0.028, 0.05), h = between(0.07, 0.2);
  if (kind < 0.72) {
    const Mesh can = lathe({{0, 0}, {r, 0}, {r, h}, {0, h}});
    if (kind < 0.68) return {can, {r, r, h / 2}, true, true};
    Mesh lying;
    add_mesh(lying, can, Rotation::about({0, 1, 0}, 90), {-h / 2, 0, r});
    return {lying, {h / 2, r, r}, false};
  }
  if (kind < 0.82) {
    const float w = between(0.035, 0.048), top = between(0.08, 0.12), base = between(0.7, 1) * w;
    Mesh mug =
        lathe({{base, 0}, {w, top}, {w - 0.004F, top}, {base - 0.004F, 0.008F}, {0, 0.008F}});
    const Mesh handle =
        lathe({{0.02F, 0}, {0.028F, 0}, {0.028F, 0.012F}, {0.02F, 0.012F}, {0.02F, 0}});
    add_mesh(mug, handle, Rotation::about({1, 0, 0}, 90), {w, 0.006F, top / 2});
    return {mug, {w + 0.01F, w, top / 2}};
  }
  std::vector<std::pair<float, float>> outline;
  if (kind < 0.9) {
    const float w = between(0.055, 0.1), top = between(0.045, 0.08);
    for (const float t : {0.F, .4F, .55F, .7F, .8F, .9F, .96F, 1.F}) {
      outline.emplace_back(t * w, 0.005F + (top - 0.005F) * t * t * t * t);
    }
    outline.insert(outline.end(), {{w + 0.004F, top}, {0.9F * w, 0.45F * top}, {0.55F * w, 0}});
    return {lathe(outline), {w + 0.004F, w, top / 2}};
  }
  if (kind < 0.96) {
    const float neck = between(0.013, 0.02), top = h + 0.09F;
    outline = {{r, 0}, {r, h}, {0.8F * r, h + 0.02F}, {neck, h + 0.04F}, {neck, top}, {0, top}};
    return {lathe(outline), {r, r, top / 2}};
  }
  for (int angle = 0; angle <= 180; angle += 10) {
    outline.emplace_back(r * std::sin(radians(angle)), r - r * std::cos(radians(angle)));
  }
  return {lathe(outline), {r, r, r}};
}

std::vector<Thing> arranged(const SceneRecipe& recipe, Random& random) {
  std::vector<Thing> things;
  const double common_yaw = random.uniform(0, 90);
  for (int tries = 0; std::ssize(things) < recipe.objects && tries < 500; ++tries) {
    Thing thing = random_thing(random);
    thing.yaw = random.uniform() < 0.5 ? common_yaw + 4 * random.normal() : random.uniform(0, 360);
    const auto blocked = [&] {
      return std::ranges::any_of(things, [&](const Thing& other) {
        return thing.within(recipe.crowded ? 0 : 0.03F, other);
      });
    };
    const Vec3 outward = Rotation::about({0, 0, 1}, random.uniform(0, 360))({1, 0, 0});
    if (recipe.crowded && !things.empty() && random.uniform() < 0.45) {
      const Thing& base = things[random.below(things.size())];
      const float room = std::min(base.half.x, base.half.y);
      if (!base.flat_top || room < 0.03F || base.place.z + 2 * base.half.z > 0.2F) continue;
      thing.place =
          base.place + random.uniform(0, 0.7 * room) * outward + Vec3{0, 0, 2 * base.half.z};
    } else {
      thing.place = random.uniform(0, recipe.crowded ? 0.05 : 0.25) * outward;
      while (recipe.crowded && blocked()) thing.place = thing.place + 0.002F * outward;
    }
    if (std::abs(thing.place.x) < 0.24F && std::abs(thing.place.y) < 0.33F && !blocked()) {
      things.push_back(std::move(thing));
    }
  }
  return things;
}

/// An image of inverse depths, which is what structured light measures; 0 where there is no return.
struct DisparityImage {
  int width, height;
  std::vector<float> values = std::vector<float>(width * height);

  float at(int u, int v) const {
    return values[std::clamp(v, 0, height - 1) * width + std::clamp(u, 0, width - 1)];
  }
  /// The mean over a window, of the pixels on the same surface; and how many those are.
  std::pair<float, int> blurred(int u, int v) const {
    float sum = 0;
    int count = 0;
    for (int dv = -2; dv <= 2; ++dv) {
      for (int du = -2; du <= 2; ++du) {
        const float value = at(u + du, v + dv);
        if (std::abs(value - at(u, v)) < 0.025F) sum += value, ++count;
      }
    }
    return {sum / count, count};
  }
};

LabelledScene sensed(const Rendering& exact, const std::vector<int>& label_of_triangle,
                     const DepthCamera& camera, Random& random) {
  const auto [fx, fy, cx, cy] = camera.intrinsics;
  DisparityImage image{camera.width, camera.height}, noise = image;
  std::vector<int> labels(image.values.size());
  for (std::size_t i = 0; i < exact.triangles.size(); ++i) {
    const Vec3 p = exact.cloud.points[i];
    const auto pixel =
        std::lround(fy * p.y / p.z + cy) * image.width + std::lround(fx * p.x / p.z + cx);
    image.values[pixel] = 1 / p.z;
    labels[pixel] = label_of_triangle[exact.triangles[i]];
  }
  for (float& value : noise.values) value = random.uniform(-0.01, 0.01);

  LabelledScene scene{{.viewpoint = Vec3{}}};
  const double phase = random.uniform(0, 7);
  for (int v = 0; v < image.height; ++v) {
    double lit_up_to = -1e9;
    for (int u = 0; u < image.width; ++u) {
      if (image.at(u, v) == 0) continue;
      // The projector stands 7.5 cm to the side, and cannot light all that the camera sees.
      const double projected = u + 0.075 * fx * image.at(u, v);
      if (projected < lit_up_to) continue;
      lit_up_to = projected;
      const auto [value, support] = image.blurred(u, v);
      const float blotch = noise.blurred(u, v).first;
      if (support < 16 + 2000 * blotch) continue;  // Ragged edges, and holes on steep surfaces.
      const double x = (u - cx) / fx, y = (v - cy) / fy;
      const double warp = 0.002 * std::sin(6 * x + phase) * std::cos(5 * y + phase);
      const double z = 1 / (0.00285 * std::round((value + blotch + warp) / 0.00285));
      scene.cloud.points.push_back(static_cast<float>(z) * Vec3(x, y, 1));
      scene.labels.push_back(labels[v * image.width + u]);
    }
  }
  return scene;
}

}  // namespace

Mesh box_mesh(Vec3 half) {
  const float corner = std::sqrt(2.F);
  Mesh mesh = lathe({{0, 0}, {corner, 0}, {corner, 2}, {0, 2}}, 4);
  for (Vec3& p : mesh.vertices.points) p = {p.x * half.x, p.y * half.y, p.z * half.z};
  return mesh;
}

LabelledScene table_scene(std::uint64_t seed, const SceneRecipe& recipe) {
  Random random(seed);
  Mesh room;
  const Vec3 table(random.uniform(0.38, 0.5), random.uniform(0.45, 0.8), 0.02);
  add_mesh(room, box_mesh(table), {}, {0, 0, -0.04F});
  add_mesh(room, box_mesh({3, 3, 0.01F}), {}, {0, 0, -0.77F});
  if (random.uniform() < 0.7) {
    const float behind = table.x + (random.uniform() < 0.5 ? 0 : random.uniform(0, 0.8));
    add_mesh(room, box_mesh({0.01F, 3, 1.5F}), {}, {-behind - 0.01F, 0, -0.77F});
  }
  if (random.uniform() < 0.3) {  // A raised rim.
    for (const float side : {-1.F, 1.F}) {
      add_mesh(room, box_mesh({0.006F, table.y, 0.008F}), {}, {side * (table.x - 0.006F), 0, 0});
      add_mesh(room, box_mesh({table.x, 0.006F, 0.008F}), {}, {0, side * (table.y - 0.006F), 0});
    }
  }
  if (random.uniform() < 0.5) {  // The back of a chair.
    add_mesh(room, box_mesh({0.2F, 0.015F, 0.45F}), {}, {-0.1F, table.y + 0.06F, -0.75F});
  }
  std::vector<int> labels(room.triangles.size());
  int label = 0;
  for (const Thing& thing : arranged(recipe, random)) {
    add_mesh(room, thing.mesh, Rotation::about({0, 0, 1}, thing.yaw), thing.place);
    labels.resize(room.triangles.size(), ++label);
  }

  const int width = static_cast<int>(640 * recipe.zoom), height = width * 3 / 4;
  const double focal = 525 * recipe.zoom;
  const DepthCamera camera{width, height, {focal, focal, width / 2.0, height / 2.0}, 0, 78};
  const double distance = random.uniform(0.75, 1.2), pan = random.uniform(-30, 30);
  const auto pose = CameraPose::orbiting({0, 0, 0.05F}, distance, pan, random.uniform(28, 58));
  return sensed(camera.render(room, pose, random), labels, camera, random);
}

LabelledScene read_labelled_scene(const std::filesystem::path& path) {
  // The reader passes over labels, so it is also given a copy that calls them x.
  std::string bytes(read_file(path));
  const std::string fields = "FIELDS label x y z";
  bytes.replace(bytes.find(fields), fields.size(), "FIELDS x label y z");
  const Folder folder;
  LabelledScene scene{load(path).at(0).cloud()};
  const Cloud labels = load(folder.write("labels.pcd", bytes)).at(0).cloud();
  if (labels.points.size() != scene.cloud.points.size())
    throw Error("the labels do not fit the points");
  for (const Vec3 point : labels.points)
    scene.labels.push_back(point.x < 20 ? 0 : static_cast<int>(point.x) / 10);
  return scene;
}

void SceneScore::add(const LabelledScene& scene, const std::vector<Cloud>& parts) {
  const auto bytes = [](const Vec3& p) {
    return std::string_view(reinterpret_cast<const char*>(&p), sizeof p);
  };
  std::unordered_map<std::string_view, int> label_at;
  std::map<int, std::size_t> sizes;
  for (std::size_t i = 0; i < scene.labels.size(); ++i) {
    if (scene.labels[i] == 0) continue;
    label_at[bytes(scene.cloud.points[i])] = scene.labels[i];
    ++sizes[scene.labels[i]];
  }
  constexpr std::size_t visible = 300;
  for (const auto& [label, size] : sizes) objects += size >= visible;
  for (const Cloud& part : parts) {
    std::map<int, std::size_t> shared;
    for (const Vec3& point : part.points) {
      if (const auto at = label_at.find(bytes(point)); at != label_at.end()) ++shared[at->second];
    }
    const auto match = std::ranges::find_if(shared, [&](const auto& entry) {
      return 3 * entry.second > sizes[entry.first] + part.points.size();  // IoU > 0.5
    });
    if (match == shared.end()) {
      ++spurious;
    } else {
      found += sizes[match->first] >= visible;
    }
  }
}

}  // namespace descry::test
