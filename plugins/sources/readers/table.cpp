#include "readers/table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include <fmt/core.h>

#include <descry/text.hpp>

namespace descry {
namespace {

template <class T>
void read_as(const char* bytes, std::size_t stride, bool reversed, std::span<double> out) {
  std::array<char, sizeof(T)> raw{};
  for (std::size_t i = 0; i < out.size(); ++i) {
    std::memcpy(raw.data(), bytes + i * stride, sizeof(T));
    if (reversed) std::ranges::reverse(raw);
    out[i] = static_cast<double>(std::bit_cast<T>(raw));
  }
}

/// Picks the one of the types that has the size.
template <class... T>
void read_sized(std::size_t size, const auto&... arguments) {
  ((size == sizeof(T) ? read_as<T>(arguments...) : void()), ...);
}

}  // namespace

std::optional<Scalar> Scalar::named(char letter, std::uint64_t size) {
  if (!std::has_single_bit(size) || size > 8) return std::nullopt;
  if (letter == 'i') return Scalar{Kind::signed_integer, size};
  if (letter == 'u') return Scalar{Kind::unsigned_integer, size};
  if (letter == 'f' && size >= 4) return Scalar{Kind::floating, size};
  return std::nullopt;
}

void Scalar::read(const char* bytes, std::size_t stride, std::span<double> out) const {
  const bool reversed = big_endian != (std::endian::native == std::endian::big);
  if (kind == Kind::floating) {
    read_sized<float, double>(size, bytes, stride, reversed, out);
  } else if (kind == Kind::signed_integer) {
    read_sized<int8_t, int16_t, int32_t, int64_t>(size, bytes, stride, reversed, out);
  } else {
    read_sized<uint8_t, uint16_t, uint32_t, uint64_t>(size, bytes, stride, reversed, out);
  }
}

double Scalar::read(const char* bytes) const {
  double number = 0;
  read(bytes, 0, {&number, 1});
  return number;
}

Role role_of(std::string_view name) {
  using enum Role;
  static const std::map<std::string_view, Role> roles{{"x", x},
                                                      {"y", y},
                                                      {"z", z},
                                                      {"nx", nx},
                                                      {"ny", ny},
                                                      {"nz", nz},
                                                      {"normal_x", nx},
                                                      {"normal_y", ny},
                                                      {"normal_z", nz},
                                                      {"r", red},
                                                      {"g", green},
                                                      {"b", blue},
                                                      {"red", red},
                                                      {"green", green},
                                                      {"blue", blue},
                                                      {"diffuse_red", red},
                                                      {"diffuse_green", green},
                                                      {"diffuse_blue", blue},
                                                      {"rgb", packed_colour},
                                                      {"rgba", packed_colour}};
  const auto found = roles.find(name);
  return found == roles.end() ? ignored : found->second;
}

void Table::add(Role role, const Column& column) {
  const auto index = static_cast<std::size_t>(role);
  if (role != Role::ignored && !columns[index]) columns[index] = column;
}

std::vector<Column> columns_of(const std::vector<double>& numbers, std::size_t width) {
  if (numbers.empty()) throw Error("no points");
  std::vector<Column> columns;
  for (std::size_t i = 0; i < width; ++i) {
    columns.push_back({reinterpret_cast<const char*>(&numbers[i]), width * sizeof(double)});
  }
  return columns;
}

void Table::add_rows(const std::vector<double>& numbers, const std::vector<Role>& roles) {
  rows = numbers.size() / roles.size();
  const std::vector<Column> each = columns_of(numbers, roles.size());
  for (std::size_t i = 0; i < roles.size(); ++i) add(roles[i], each[i]);
}

void Table::add_unnamed(const std::vector<Column>& unnamed) {
  const auto add_three = [&](Role role, std::size_t first) {
    for (int k = 0; k < 3; ++k) add(Role{static_cast<int>(role) + k}, unnamed[first + k]);
  };
  // Whether some rows of three columns pass the test, and the rest are zero or missing.
  const auto hold = [&](std::size_t first, const auto& test) {
    bool some = false;
    for (std::size_t row = 0; row < rows; row += 1 + rows / 100) {
      const double a = unnamed[first][row], b = unnamed[first + 1][row],
                   c = unnamed[first + 2][row];
      if (!(std::hypot(a, b, c) > 0)) continue;
      if (!test(a, b, c)) return false;
      some = true;
    }
    return some;
  };
  const auto is_unit = [](auto... parts) { return std::abs(std::hypot(parts...) - 1) < 0.01; };
  const auto are_bytes = [](auto... c) {
    return ((c >= 0 && c <= 255 && c == std::floor(c)) && ...);
  };
  const auto are_fractions = [](auto... c) { return ((c >= 0 && c <= 1) && ...); };

  add_three(Role::x, 0);
  // From the back, since an intensity comes before the colour.
  for (std::size_t end = unnamed.size(); end >= 6; --end) {
    const bool is_normal = hold(end - 3, is_unit);
    if (is_normal || hold(end - 3, are_bytes) || hold(end - 3, are_fractions)) {
      add_three(is_normal ? Role::nx : Role::red, end - 3);
      end -= 2;
    }
  }
}

void Table::add_face(std::span<const double> corners, std::uint64_t vertices) {
  for (const double corner : corners) {
    if (corner < 0 || corner >= std::min(vertices, most_points) || corner != std::floor(corner)) {
      throw Error(fmt::format("face index {} is out of range: the {} vertices count from 0", corner,
                              vertices));
    }
  }
  const auto corner = [&](std::size_t i) { return static_cast<std::uint32_t>(corners[i]); };
  for (std::size_t i = 2; i < corners.size(); ++i) {
    triangles.push_back({corner(0), corner(i - 1), corner(i)});
  }
}

void require_position(const std::vector<Role>& roles, std::string_view noun) {
  std::vector<std::string> missing;
  for (const char* name : {"x", "y", "z"}) {
    if (std::ranges::count(roles, role_of(name)) == 0) missing.emplace_back(name);
  }
  if (!missing.empty()) throw Error(fmt::format("no {} among the {}", joined(missing), noun));
}

Error cut_short(std::uint64_t declared, std::string_view things) {
  return Error{fmt::format(
      "data ends before the declared number of {} ({}); copy or download the file again", things,
      declared)};
}

}  // namespace descry
