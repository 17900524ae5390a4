#include "report/picture/parts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "report/json.hpp"

namespace descry::picture {
namespace {

constexpr Colour rest_colour{212, 215, 220};

/// Names are quoted as in JSON, which keeps each on its line.
std::string label_comments(const std::string& mark, const std::vector<std::string>& classes) {
  std::string text;
  for (std::size_t i = 0; i < classes.size(); ++i)
    text += fmt::format("{} label {} {}\n", mark, i + 1, json_text(classes[i]));
  return text;
}

std::string ply_header(const Cloud& whole, std::size_t points, bool has_doubles,
                       const std::vector<std::string>& classes) {
  std::string text = "ply\nformat binary_little_endian 1.0\n" + label_comments("comment", classes);
  if (whole.viewpoint) {
    const auto [x, y, z] = whole.absolute(*whole.viewpoint);
    text += fmt::format("comment viewpoint {} {} {}\n", x, y, z);
  }
  return text + fmt::format(
                    "element vertex {1}\nproperty {0} x\nproperty {0} y\nproperty {0} z\n"
                    "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                    "property uint label\nproperty uint object\nend_header\n",
                    has_doubles ? "double" : "float", points);
}

std::string pcd_header(const Cloud& whole, std::size_t points, bool has_doubles,
                       const std::vector<std::string>& classes) {
  const auto [x, y, z] = whole.absolute(whole.viewpoint.value_or(Vec3{}));
  return "# .PCD v0.7\n" + label_comments("#", classes) +
         fmt::format(
             "VERSION 0.7\nFIELDS x y z rgba label object\nSIZE {0} {0} {0} 4 4 4\n"
             "TYPE F F F U U U\nCOUNT 1 1 1 1 1 1\nWIDTH {1}\nHEIGHT 1\n"
             "VIEWPOINT {2} {3} {4} 1 0 0 0\nPOINTS {1}\nDATA binary\n",
             has_doubles ? 8 : 4, points, x, y, z);
}

}  // namespace

Cloud rest_of(const Cloud& whole, const std::vector<Part>& parts) {
  std::vector<std::array<float, 3>> taken;
  for (const Part& part : parts) {
    for (const auto [x, y, z] : part.cloud.points) taken.push_back({x, y, z});
  }
  std::ranges::sort(taken);
  std::vector<std::uint32_t> rest;
  for (std::uint32_t i = 0; i < whole.points.size(); ++i) {
    const auto [x, y, z] = whole.points[i];
    if (!std::ranges::binary_search(taken, std::array{x, y, z})) rest.push_back(i);
  }
  return whole.subset(rest);
}

Scene scene_of_parts(const Cloud& whole, const std::vector<Part>& parts) {
  Scene scene{rest_of(whole, parts)};
  Cloud& cloud = scene.cloud;
  cloud.normals.clear();
  cloud.colours.assign(cloud.points.size(), rest_colour);
  for (const Part& part : parts) {
    std::ranges::copy(part.cloud.points, std::back_inserter(cloud.points));
    cloud.colours.resize(cloud.points.size(), part.colour);
    scene.tags.push_back({part.cloud.points, part.text, part.colour});
  }
  return scene;
}

void check_cloud_name(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".ply" || extension == ".pcd") return;
  throw UsageError(
      fmt::format("cannot tell the format of the cloud {}; end it in .ply or .pcd", path.string()));
}

std::string labelled_cloud(const std::filesystem::path& path, const Cloud& whole,
                           const std::vector<Part>& parts,
                           const std::vector<std::string>& classes) {
  const bool is_pcd = lower_case(path.extension().string()) == ".pcd";
  // Floats would round map coordinates to decimetres.
  const bool has_doubles = whole.origin != std::array<double, 3>{};
  const Part rest{rest_of(whole, parts), "", 0, rest_colour};
  Writer rows;
  std::size_t points = 0;
  for (std::uint32_t object = 0; object <= parts.size(); ++object) {
    const Part& part = object == 0 ? rest : parts[object - 1];
    const auto [red, green, blue] = part.colour;
    for (const Vec3 point : part.cloud.points) {
      has_doubles ? rows(part.cloud.absolute(point)) : rows(point);
      is_pcd ? rows(blue, green, red, std::uint8_t{255}) : rows(part.colour);
      rows(part.label, object);
    }
    points += part.cloud.points.size();
  }
  return (is_pcd ? pcd_header : ply_header)(whole, points, has_doubles, classes) + rows.bytes;
}

}  // namespace descry::picture
