#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

struct ObjFile {
  Lines lines;
  std::vector<double> positions, colours, normals;
  /// For each vertex, the mean direction of the normals that its faces give it.
  std::vector<double> vertex_normals;
  Table table;

  /// Whether the statement has another word. A backslash joins the next line to it.
  bool more() {
    while (lines.more() && trimmed(lines.line()) == "\\") {
      if (!lines.next()) return false;
    }
    return lines.more();
  }

  void take_three(std::vector<double>& numbers) {
    for (int k = 0; k < 3; ++k) {
      more();
      numbers.push_back(lines.number());
    }
  }

  void read_vertices() {
    std::vector<double> extra;
    while (lines.next()) {
      const std::string key = lower_case(lines.word());
      if (key == "vn") take_three(normals);
      if (key != "v") continue;
      take_three(positions);
      for (extra.clear(); more();) extra.push_back(lines.number());
      if (extra.size() >= 3) colours.insert(colours.end(), extra.begin(), extra.begin() + 3);
    }
  }

  /// An index counts from 1, or back from the last item `so_far`.
  static std::optional<std::size_t> resolve(std::string_view text, std::int64_t so_far,
                                            std::size_t total) {
    std::int64_t index = 0;
    if (std::from_chars(text.begin(), text.end(), index).ptr != text.end()) return std::nullopt;
    const auto resolved = static_cast<std::size_t>(index < 0 ? so_far + index : index - 1);
    return resolved < total ? std::optional(resolved) : std::nullopt;
  }

  void read_faces() {
    const std::size_t vertices = positions.size() / 3;
    std::int64_t vertices_so_far = 0, normals_so_far = 0;
    std::vector<double> corners;
    while (lines.next()) {
      const std::string key = lower_case(lines.word());
      if (key == "v") ++vertices_so_far;
      if (key == "vn") ++normals_so_far;
      if (key != "f") continue;
      for (corners.clear(); more();) {
        const std::string_view corner = lines.word();  // vertex/texture/normal
        const auto vertex = resolve(corner.substr(0, corner.find('/')), vertices_so_far, vertices);
        if (!vertex) {
          throw lines.error(
              fmt::format("face index {} is out of range: the {} vertices count from 1",
                          quoted_word(corner), vertices));
        }
        corners.push_back(static_cast<double>(*vertex));
        if (std::ranges::count(corner, '/') != 2) continue;
        const auto normal =
            resolve(corner.substr(corner.rfind('/') + 1), normals_so_far, normals.size() / 3);
        if (normal) add_normal(*vertex, *normal);
      }
      if (corners.size() < 3) throw lines.error("a face needs at least three corners");
      table.add_face(corners, vertices);
    }
  }

  void add_normal(std::size_t vertex, std::size_t normal) {
    vertex_normals.resize(positions.size());
    for (int k = 0; k < 3; ++k) vertex_normals[3 * vertex + k] += normals[3 * normal + k];
  }

  void finish_normals() {
    if (vertex_normals.empty()) vertex_normals = std::move(normals);  // A cloud has one a vertex.
    for (std::size_t i = 0; i < vertex_normals.size(); i += 3) {
      const std::span normal(&vertex_normals[i], 3);
      const double length = std::hypot(normal[0], normal[1], normal[2]);
      for (double& part : normal) part = length > 0 ? part / length : 0;
    }
  }
};

}  // namespace

Mesh read_obj(std::string_view bytes, const ReadOptions& options) {
  ObjFile file{Lines(bytes)};
  file.read_vertices();
  file.lines = Lines(bytes);
  file.read_faces();
  file.finish_normals();
  file.table.add_rows(file.positions, {Role::x, Role::y, Role::z});
  if (file.vertex_normals.size() == file.positions.size()) {
    file.table.add_rows(file.vertex_normals, {Role::nx, Role::ny, Role::nz});
  }
  if (file.colours.size() == file.positions.size()) {
    file.table.add_rows(file.colours, {Role::red, Role::green, Role::blue});
  }
  return decode_table(std::move(file.table), options.metres_per_unit);
}

}  // namespace descry
