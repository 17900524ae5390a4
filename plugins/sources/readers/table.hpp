#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <descry/cloud.hpp>

// Every format is in the end a table of typed columns. A reader says where they lie, and
// `decode_table` does the rest.

namespace descry {

constexpr std::uint64_t most_points = 200'000'000;

/// A kind of binary number.
struct Scalar {
  enum class Kind { signed_integer, unsigned_integer, floating };

  Kind kind = Kind::floating;
  std::size_t size = sizeof(double);
  bool big_endian = false;

  /// From a letter (i, u or f) and a size in bytes, as PCD and NumPy name them.
  static std::optional<Scalar> named(char letter, std::uint64_t size);
  /// Converts a number every `stride` bytes, until `out` is full.
  void read(const char* bytes, std::size_t stride, std::span<double> out) const;
  double read(const char* bytes) const;
};

/// What a column means. The three parts of a vector follow one another.
enum class Role { x, y, z, nx, ny, nz, red, green, blue, packed_colour, ignored };

/// Knows the usual names, in lower case.
Role role_of(std::string_view name);

struct Column {
  const char* first = nullptr;
  std::size_t stride = 0;
  Scalar type;

  double operator[](std::size_t row) const { return type.read(first + row * stride); }
};

/// The columns of rows of `width` numbers each, which must outlive them.
std::vector<Column> columns_of(const std::vector<double>& numbers, std::size_t width);

struct Table {
  std::size_t rows = 0;
  std::array<std::optional<Column>, static_cast<std::size_t>(Role::ignored)> columns;
  std::optional<std::array<double, 3>> viewpoint;
  std::vector<Mesh::Triangle> triangles;

  /// Of two columns in one role, the first counts.
  void add(Role role, const Column& column);
  /// Takes rows of `roles.size()` numbers each, which must outlive the table.
  void add_rows(const std::vector<double>& numbers, const std::vector<Role>& roles);
  /// Takes columns without names: a position, then perhaps normals and colours, which are known by
  /// their values. `rows` must be set.
  void add_unnamed(const std::vector<Column>& unnamed);
  /// Splits a polygon into a fan of triangles. Its corners count from 0.
  void add_face(std::span<const double> corners, std::uint64_t vertices);
};

/// Fails unless x, y and z are among the roles. `noun` is the format's word for columns.
void require_position(const std::vector<Role>& roles, std::string_view noun);

/// The failure of a file that holds fewer `things` than its header declares.
Error cut_short(std::uint64_t declared, std::string_view things = "points");

/// Scales the points by `unit`, in metres, and drops those that are not finite with any triangle
/// that uses one.
Mesh decode_table(Table table, std::optional<double> unit);

}  // namespace descry
