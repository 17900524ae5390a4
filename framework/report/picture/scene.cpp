#include "report/picture/scene.hpp"

#include <set>

#include <fmt/core.h>

#include <descry/geometry.hpp>

#include "report/picture/colours.hpp"
#include "report/picture/raster.hpp"

namespace descry::picture {
namespace {

constexpr Colour near_colour{205, 222, 236}, far_colour{62, 98, 140};

std::vector<Vec3> projected(const std::vector<Vec3>& points, const Camera& camera) {
  std::vector<Vec3> spots;
  std::ranges::transform(points, std::back_inserter(spots), camera);
  return spots;
}

/// About the radius at which the dots close up into a surface.
float dot_radius(const std::vector<Vec3>& spots, const Area& area) {
  if (spots.empty()) return 2;
  const auto count = static_cast<float>(spots.size());
  const float cell = std::max(1.5F * std::sqrt(area.width * area.height / count), 1.F);
  std::set<std::pair<float, float>> cells;
  for (const Vec3 spot : spots) cells.emplace(std::floor(spot.x / cell), std::floor(spot.y / cell));
  const float spacing = cell * std::sqrt(static_cast<float>(cells.size()) / count);
  return std::clamp(0.8F * spacing, 0.6F, std::max(area.width / 110, 1.8F));
}

void draw_surface(Raster& raster, const Scene& scene, const std::vector<Vec3>& spots) {
  for (const auto [a, b, c] : scene.triangles) {
    const float lit =
        std::abs(dot(unit(cross(spots[b] - spots[a], spots[c] - spots[a])), toward_light));
    raster.triangle(spots[a], spots[b], spots[c], mixed(far_colour, near_colour, lit));
  }
}

void draw_dots(Raster& raster, const Cloud& cloud, const std::vector<Vec3>& spots, float radius) {
  std::vector<float> depths;
  std::ranges::transform(spots, std::back_inserter(depths), &Vec3::z);
  const float near = quantile(depths, 0.02), range = quantile(depths, 0.97) - near;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const float depth = range > 0 ? (depths[i] - near) / range : 0.5F;
    raster.dot(spots[i], radius,
               cloud.colours.empty() ? mixed(near_colour, far_colour, depth) : cloud.colours[i]);
  }
}

void draw_points(Sheet& sheet, const Area& area, const Scene& scene, const Camera& camera) {
  const std::vector<Vec3> spots = projected(scene.cloud.points, camera);
  const float radius = dot_radius(spots, area);
  Raster raster(sheet, area);
  if (scene.triangles.empty()) {
    draw_dots(raster, scene.cloud, spots, radius);
    raster.light(std::max(3 * radius, 4.F));
  } else {
    draw_surface(raster, scene, spots);
  }
  raster.shade(std::max(2 * radius, 1.5F), scene.cloud.colours.empty() ? 0.5F : 0.35F);
  for (const auto& [positions, colour, size] : scene.drawing.points) {
    // Marks on a surface must not sink into it.
    const float own_radius = size * std::max(radius, 1.2F) * (scene.has_own_axes ? 0.8F : 1);
    const Vec3 lift{0, 0, 4 * (radius + own_radius)};
    for (const Vec3 spot : projected(positions, camera))
      raster.dot(spot - lift, own_radius, colour);
  }
}

bool is_inside(Vec3 spot, const Area& area) {
  return spot.x >= area.left && spot.x <= area.right() && spot.y >= area.top &&
         spot.y <= area.bottom();
}

void draw_lines_and_texts(Sheet& sheet, const Area& area, const Drawing& drawing,
                          const Camera& camera) {
  const float width = drawing.lines.size() > 100 ? 0.8F : 1.6F;
  for (const Drawing::Line& line : drawing.lines) {
    sheet.lines.push_back({{}, line.colour, width});
    for (const Vec3 spot : projected(line.positions, camera)) {
      if (is_inside(spot, area)) sheet.lines.back().spots.push_back({spot.x, spot.y});
    }
  }
  for (const auto& [position, text, colour] : drawing.texts) {
    if (const Vec3 spot = camera(position); is_inside(spot, area))
      sheet.write({{spot.x, spot.y - 3}, text, colour, 12});
  }
}

bool overlap(const Area& a, const Area& b) {
  return a.left < b.right() && b.left < a.right() && a.top < b.bottom() && b.top < a.bottom();
}

/// On top of the frame, or else the nearest place above or below that no other plate has.
Area plate_place(Area plate, const Area& area, const std::vector<Area>& taken) {
  plate.left = std::max(area.left, std::min(plate.left, area.right() - plate.width));
  for (int attempt = 0; attempt < 40; ++attempt) {
    const int rows_up = attempt % 2 == 0 ? attempt / 2 : -(attempt + 1) / 2;
    Area moved = plate;
    moved.top -= rows_up * (plate.height + 1);
    const bool is_free =
        std::ranges::none_of(taken, [&](auto other) { return overlap(moved, other); });
    if (is_free && moved.top >= area.top && moved.bottom() <= area.bottom()) return moved;
  }
  return plate;
}

void draw_tags(Sheet& sheet, const Area& area, const std::vector<Scene::Tag>& tags,
               const Camera& camera) {
  constexpr float size = 11.5, height = 17, margin = 4;
  std::vector<Area> plates;
  for (const auto& [points, text, colour] : tags) {
    std::vector<Vec3> spots = projected(points, camera);
    std::erase_if(spots, [&](Vec3 spot) { return !is_inside(spot, area); });
    if (spots.empty()) continue;
    const auto [low, high] = bounds(spots);
    const float left = low.x - 2, top = low.y - 2, right = high.x + 2, bottom = high.y + 2;
    sheet.lines.push_back(
        {{{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}, colour, 1.5});
    const float width = std::min(text_width(text, size), area.width / 2);
    const Area plate =
        plate_place({left - 0.75F, top - height, width + 2 * margin, height}, area, plates);
    plates.push_back(plate);
    sheet.lines.push_back(
        {{{left, top}, {std::max(left, plate.left), plate.bottom()}}, colour, 1.5});
    sheet.boxes.push_back({plate, colour});
    sheet.write({{plate.left + plate.width / 2, plate.top + 12.5F}, text, white, size}, width);
  }
}

void draw_scale(Sheet& sheet, const Area& area, float units_per_metre) {
  const double most = area.width / 5 / units_per_metre;
  const double power = std::pow(10, std::floor(std::log10(most)));
  const double metres = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
  const float left = area.left + 10, y = area.bottom() - 4, length = metres * units_per_metre;
  sheet.lines.push_back(
      {{{left, y - 4}, {left, y}, {left + length, y}, {left + length, y - 4}}, faint_ink});
  const std::string text = metres >= 1      ? fmt::format("{:g} m", metres)
                           : metres >= 0.01 ? fmt::format("{:g} cm", 100 * metres)
                                            : fmt::format("{:g} mm", 1000 * metres);
  sheet.write({{left + length + 6, y + 1}, text, faint_ink, 11, 0});
}

Stance stance_of(const Scene& scene) {
  const Cloud& cloud = scene.cloud;
  if (!scene.has_own_axes) return Stance::of(cloud.points, cloud.viewpoint);
  const bool is_seen_from_plus_z = cloud.viewpoint && cloud.viewpoint->z > 0;
  return is_seen_from_plus_z ? Stance{{0, 1, 0}, {0, 0, -1}} : Stance{{0, -1, 0}, {0, 0, 1}};
}

Camera camera_for(const Scene& scene, const Area& area, const std::optional<View>& view) {
  std::vector<Vec3> marks;
  if (scene.has_own_axes) {
    for (const auto& each : scene.drawing.points)
      std::ranges::copy(each.positions, std::back_inserter(marks));
    for (const auto& each : scene.drawing.lines)
      std::ranges::copy(each.positions, std::back_inserter(marks));
  }
  std::ranges::transform(scene.drawing.texts, std::back_inserter(marks), &Drawing::Text::position);
  if (!scene.triangles.empty()) marks = scene.cloud.points;
  const View usual = scene.has_own_axes ? View{15, 12} : View{.is_sensor = true};
  Camera camera(stance_of(scene), view.value_or(usual));
  const float margin = 0.05F * std::min(area.width, area.height);
  camera.frame(
      scene.cloud.points, marks,
      {area.left + margin, area.top + margin, area.width - 2 * margin, area.height - 2 * margin});
  return camera;
}

}  // namespace

std::optional<Scene> scene_of(const Value& value) {
  if (const auto* mesh = value.get_if<Mesh>()) return Scene{mesh->vertices, mesh->triangles};
  if (const auto* cloud = value.get_if<Cloud>()) return Scene{*cloud};
  return std::nullopt;
}

void draw(Sheet& sheet, const Area& area, const Scene& scene, const std::optional<View>& view) {
  const Camera camera = camera_for(scene, area, view);
  draw_points(sheet, area, scene, camera);
  draw_lines_and_texts(sheet, area, scene.drawing, camera);
  draw_tags(sheet, area, scene.tags, camera);
  if (!scene.has_own_axes && scene.cloud.points.size() > 1)
    draw_scale(sheet, area, camera.units_per_metre());
}

Image thumbnail(Scene scene, int pixels) {
  scene.cloud.colours.clear();
  Sheet sheet(pixels / Sheet::scale, pixels / Sheet::scale);
  const Area area{0, 0, static_cast<float>(sheet.width), static_cast<float>(sheet.height)};
  draw_points(sheet, area, scene, camera_for(scene, area, std::nullopt));
  // Fewer shades compress better, and a report holds many of these.
  for (auto& [red, green, blue] : sheet.image.pixels) {
    for (std::uint8_t* channel : {&red, &green, &blue}) *channel |= 3;
  }
  return std::move(sheet.image);
}

}  // namespace descry::picture
