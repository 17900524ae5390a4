#include "report/picture/values.hpp"

#include <utility>

#include <fmt/core.h>

#include <descry/geometry.hpp>
#include <descry/random.hpp>

#include "report/measures.hpp"
#include "report/picture/colours.hpp"
#include "report/picture/parts.hpp"

namespace descry::picture {
namespace {

constexpr Colour mark_colour{226, 74, 20};

std::string count_text(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", report::number_text(static_cast<double>(count)), noun,
                     count == 1 ? "" : "s");
}

Scene plain_scene(const Value& source) {
  Scene scene = scene_of(source).value_or(Scene{});
  scene.cloud.colours.clear();
  return scene;
}

/// What a filter dropped stays in the picture, in red.
Panel cloud_panel(const Cloud& cloud, const Value& source) {
  Panel panel{"", count_text(cloud.points.size(), "point"), Scene{cloud}};
  const auto* before = source.get_if<Cloud>();
  if (!before || before->points.size() <= cloud.points.size()) return panel;
  const Cloud dropped = rest_of(*before, {{cloud}});
  if (dropped.points.size() + cloud.points.size() != before->points.size()) return panel;
  Drawing& drawing = std::get<Scene>(panel.content).drawing;
  const bool are_few = dropped.points.size() < cloud.points.size() / 4;
  drawing.points.push_back(
      {dropped.points, are_few ? mark_colour : Colour{244, 190, 175}, are_few ? 1 : 0.6F});
  panel.note += fmt::format("; {} dropped, in red", count_text(dropped.points.size(), "point"));
  return panel;
}

Panel normals_panel(const Normals& normals, Scene scene) {
  constexpr std::size_t most_hairs = 400;
  const std::vector<Vec3>& points = scene.cloud.points;
  const auto channel = [](float part) {
    return static_cast<std::uint8_t>(160 + 90 * std::clamp(part, -1.F, 1.F));
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [x, y, z] = normals.directions.at(i);
    scene.cloud.colours.push_back(normals.defined(i) ? Colour{channel(x), channel(-y), channel(-z)}
                                                     : ink);
  }
  const Vec3 centre = centroid(points);
  std::vector<float> reaches;
  reaches.reserve(points.size());
  for (const Vec3 point : points) reaches.push_back(norm(point - centre));
  const float length = 0.1F * quantile(reaches, 0.9);
  for (const std::uint32_t i : Random(0).choose(most_hairs, points.size())) {
    scene.drawing.lines.push_back({{points[i], points[i] + length * normals.directions[i]}, ink});
  }
  const std::size_t missing = std::ranges::count(normals.directions, Vec3{});
  const std::string note =
      count_text(points.size() - missing, "normal") + ", coloured by direction";
  return {"", missing == 0 ? note : fmt::format("{}; {} without, in black", note, missing),
          std::move(scene)};
}

Scene marked(Scene scene, std::vector<Vec3> positions) {
  const bool is_dense = 5 * positions.size() > scene.cloud.points.size();
  scene.drawing.points.push_back({std::move(positions), mark_colour, is_dense ? 0.6F : 1.4F});
  return scene;
}

Panel keypoints_panel(const Keypoints& keypoints, const Scene& scene) {
  std::vector<Vec3> positions;
  positions.reserve(keypoints.indices.size());
  for (const std::uint32_t i : keypoints.indices) positions.push_back(scene.cloud.points.at(i));
  return {"",
          count_text(positions.size(), "keypoint") + " among " +
              count_text(scene.cloud.points.size(), "point"),
          marked(scene, positions)};
}

Chances chances_of(const Prediction& prediction, const std::vector<std::string>& classes) {
  constexpr std::size_t most_classes = 10;
  Chances chances;
  for (std::size_t i = 0; i < prediction.probabilities.size(); ++i)
    chances.emplace_back(i < classes.size() ? classes[i] : std::to_string(i),
                         prediction.probabilities[i]);
  std::ranges::stable_sort(chances, std::greater{}, &Chances::value_type::second);
  chances.resize(std::min(chances.size(), most_classes));
  return chances;
}

}  // namespace

std::vector<Panel> panels_of(const Value& value, const Value& source,
                             const std::vector<std::string>& classes) {
  if (const auto* cloud = value.get_if<Cloud>()) return {cloud_panel(*cloud, source)};
  if (const auto* mesh = value.get_if<Mesh>())
    return {{"", count_text(mesh->triangles.size(), "triangle"), *scene_of(value)}};
  const Scene scene = plain_scene(source);
  if (const auto* normals = value.get_if<Normals>()) return {normals_panel(*normals, scene)};
  if (const auto* keypoints = value.get_if<Keypoints>())
    return {keypoints_panel(*keypoints, scene)};
  if (const auto* features = value.get_if<LocalFeatures>()) {
    const Matrix& matrix = features->matrix;
    return {
        {"", count_text(matrix.rows, "described point"), marked(scene, features->positions)},
        {"",
         fmt::format("a row of {} for each; darker is larger", count_text(matrix.columns, "value")),
         matrix}};
  }
  const Panel described{"", "of " + count_text(scene.cloud.points.size(), "point"), scene};
  if (const auto* vector = value.get_if<Vector>())
    return {described, {"", count_text(vector->values.size(), "value"), *vector}};
  if (const auto* prediction = value.get_if<Prediction>())
    return {described, {"", "the likeliest classes", chances_of(*prediction, classes)}};
  return {};
}

Panel panel_of(Drawing drawing, const Value& value, const Value& source) {
  Scene scene = plain_scene(source);
  std::vector<Vec3> own;
  for (const Drawing::Points& some : drawing.points)
    std::ranges::copy(some.positions, std::back_inserter(own));
  if (!own.empty() && 2 * own.size() >= scene.cloud.points.size()) {
    scene.has_own_axes = std::ranges::count(scene.cloud.points, own.front()) == 0;
    if (scene.has_own_axes) scene.cloud.viewpoint = plain_scene(value).cloud.viewpoint;
    // The first points are its cloud, and so are all the ordinary ones of a cloud left in place.
    scene.triangles.clear();
    scene.cloud.points.clear();
    for (auto& [positions, colour, size] : drawing.points) {
      if (!scene.cloud.points.empty() && (scene.has_own_axes || size != 1)) continue;
      std::ranges::copy(std::exchange(positions, {}), std::back_inserter(scene.cloud.points));
      scene.cloud.colours.resize(scene.cloud.points.size(), colour);
    }
  }
  scene.drawing = std::move(drawing);
  return {"", "", std::move(scene)};
}

std::vector<Panel> panels_of_pieces(const std::vector<std::pair<std::string, Value>>& children,
                                    const Value& parent) {
  const auto* whole = parent.get_if<Cloud>();
  if (!whole) return {};
  std::vector<Part> parts;
  std::size_t points = 0;
  for (const auto& [name, value] : children) {
    const auto* cloud = value.get_if<Cloud>();
    if (!cloud) return {};
    parts.push_back({*cloud, name, 0, category_colour(parts.size())});
    points += cloud->points.size();
  }
  if (rest_of(*whole, parts).points.size() + points > whole->points.size()) return {};
  return {{"",
           fmt::format("{}, with {} of {}", count_text(parts.size(), "part"),
                       report::number_text(static_cast<double>(points)),
                       count_text(whole->points.size(), "point")),
           scene_of_parts(*whole, parts)}};
}

}  // namespace descry::picture
