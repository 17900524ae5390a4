#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <descry/value.hpp>
#include <descry/vec3.hpp>

namespace descry {

struct Colour {
  static constexpr bool packed = true;
  std::uint8_t red = 0, green = 0, blue = 0;

  bool operator==(const Colour&) const = default;
};

/// Finite points, in metres. A view from a camera has x right, y down and z forward.
struct Cloud {
  static constexpr TypeName type{"cloud"};

  std::vector<Vec3> points;
  /// The file's own normals and colours: one for each point, or none.
  std::vector<Vec3> normals;
  std::vector<Colour> colours;
  /// Where the sensor stood. A whole shape has no viewpoint.
  std::optional<Vec3> viewpoint;
  /// Points and viewpoint are relative to this, so that map coordinates fit in floats.
  std::array<double, 3> origin{};
  /// How many points the reader dropped as not finite.
  std::uint64_t invalid_points = 0;

  /// A point or the viewpoint in the file's own coordinates.
  std::array<double, 3> absolute(Vec3 point) const {
    return {origin[0] + point.x, origin[1] + point.y, origin[2] + point.z};
  }
  /// The cloud of the given points, with their normals and colours.
  Cloud subset(std::span<const std::uint32_t> indices) const;

  void fields(auto& archive) {
    archive(points, normals, colours, viewpoint, origin, invalid_points);
  }
  Export exported() const;
  bool finite() const;
};

struct Mesh {
  static constexpr TypeName type{"mesh"};

  struct Triangle {
    static constexpr bool packed = true;
    std::uint32_t a = 0, b = 0, c = 0;
  };

  Cloud vertices;
  std::vector<Triangle> triangles;

  void fields(auto& archive) { archive(vertices, triangles); }
  Export exported() const;
  bool finite() const { return vertices.finite(); }
};

/// One entry for each point of a cloud.
struct Normals {
  static constexpr TypeName type{.name = "normals", .of_cloud = true};

  /// Unit vectors; the zero vector where a point has too few neighbours to have a normal.
  std::vector<Vec3> directions;
  /// The surface variation l3 / (l1 + l2 + l3), from 0 on a plane to 1/3.
  std::vector<float> curvatures;

  bool defined(std::size_t point) const { return directions[point] != Vec3{}; }

  void fields(auto& archive) { archive(directions, curvatures); }
  Export exported() const;
  bool finite() const;
};

/// Indices of points of a cloud, ascending.
struct Keypoints {
  static constexpr TypeName type{.name = "keypoints", .of_cloud = true};

  std::vector<std::uint32_t> indices;

  void fields(auto& archive) { archive(indices); }
  Export exported() const;
};

}  // namespace descry
