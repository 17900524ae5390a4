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

void Table::add_rows(const std::vector<double>& numbers, const std::vector<Role>& roles) {
  rows = numbers.size() / roles.size();
  for (std::size_t i = 0; i < roles.size() && rows > 0; ++i) {
    add(roles[i], {reinterpret_cast<const char*>(&numbers[i]), roles.size() * sizeof(double)});
  }
}

void Table::add_face(std::span<const double> corners, std::uint64_t vertices) {
  for (const double corner : corners) {
    if (!(corner >= 0 && corner < std::min(vertices, most_points) &&
          corner == std::floor(corner))) {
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
