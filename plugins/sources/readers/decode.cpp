#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "readers/table.hpp"

namespace descry {
namespace {

using Position = std::array<double, 3>;

const std::optional<Column>& column_for(const Table& table, Role role, std::size_t offset = 0) {
  return table.columns[static_cast<std::size_t>(role) + offset];
}

bool has_three(const Table& table, Role first) {
  return column_for(table, first) && column_for(table, first, 1) && column_for(table, first, 2);
}

/// Calls `visit(row, a, b, c)` for the `N` columns from `first` on. A block at a time, so that a
/// column's type is looked up once for many numbers.
template <std::size_t N>
void for_each_row(const Table& table, Role first, const auto& visit) {
  constexpr std::size_t block = 512;
  std::array<std::array<double, block>, N> numbers;
  for (std::size_t start = 0; start < table.rows; start += block) {
    const std::size_t size = std::min(block, table.rows - start);
    for (std::size_t k = 0; k < N; ++k) {
      const auto& [bytes, stride, type] = *column_for(table, first, k);
      type.read(bytes + start * stride, stride, {numbers[k].data(), size});
    }
    for (std::size_t i = 0; i < size; ++i) {
      std::apply([&](const auto&... column) { visit(start + i, column[i]...); }, numbers);
    }
  }
}

/// Zero, unless the points lie so far out for their spread that floats would blur them.
Position origin_for(const Table& table, double scale) {
  constexpr std::size_t probes = 31;
  Position middle{};
  double distance = 0, spread = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    const Column& column = *column_for(table, Role::x, k);
    std::vector<double> probed;
    for (std::size_t i = 0; i < probes; ++i) {
      // The first finite number in each stretch of rows.
      for (auto row = i * table.rows / probes; row < (i + 1) * table.rows / probes; ++row) {
        const double number = scale * column[row];
        if (!std::isfinite(static_cast<float>(number))) continue;
        probed.push_back(number);
        break;
      }
    }
    if (probed.empty()) return {};
    std::ranges::sort(probed);
    middle[k] = std::round(probed[probed.size() / 2]);
    distance = std::max(distance, std::abs(middle[k]));
    spread = std::max(spread, probed[probed.size() * 3 / 4] - probed[probed.size() / 4]);
  }
  return distance > 1000 * std::clamp(spread, 0.1, 10.0) ? middle : Position{};
}

Vec3 as_vec3(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

std::vector<Colour> colours_of(const Table& table, const std::vector<bool>& dropped,
                               std::size_t kept) {
  std::vector<Colour> colours;
  if (has_three(table, Role::red)) {
    double top = 0;
    for_each_row<3>(table, Role::red, [&](auto, auto... c) { top = std::max({top, c...}); });
    const bool fractions = top <= 1 && column_for(table, Role::red)->type.size >= sizeof(float);
    const double scale = fractions ? 255 : top > 255 ? 1. / 257 : 1;  // LAS has 16 bits a channel.
    const auto byte = [&](double c) -> std::uint8_t {
      return c > 0 ? std::lround(std::min(c * scale, 255.)) : 0;
    };
    colours.reserve(kept);
    for_each_row<3>(table, Role::red, [&](std::size_t row, auto... channel) {
      if (!dropped[row]) colours.push_back({byte(channel)...});
    });
  } else if (column_for(table, Role::packed_colour)) {
    colours.reserve(kept);
    for_each_row<1>(table, Role::packed_colour, [&](std::size_t row, double packed) {
      const auto bits = std::abs(packed) < 0x1p32 ? static_cast<std::int64_t>(packed) : 0;
      const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
      if (!dropped[row]) colours.push_back({byte(16), byte(8), byte(0)});
    });
  }
  return colours;
}

void drop_vertices(std::vector<Mesh::Triangle>& triangles, const std::vector<bool>& dropped) {
  std::erase_if(triangles, [&](auto t) { return dropped[t.a] || dropped[t.b] || dropped[t.c]; });
  std::vector<std::uint32_t> index(dropped.size());
  for (std::size_t i = 1; i < index.size(); ++i) index[i] = index[i - 1] + (dropped[i - 1] ? 0 : 1);
  for (Mesh::Triangle& t : triangles) t = {index[t.a], index[t.b], index[t.c]};
}

}  // namespace

Mesh decode_table(Table table, std::optional<double> unit) {
  const double metres_per_unit = unit.value_or(1);
  if (table.rows == 0) throw Error("no points");
  if (table.rows > most_points) {
    throw Error(
        fmt::format("{} points are over the limit of {}; split the file", table.rows, most_points));
  }
  Cloud cloud;
  const Position origin = cloud.origin = origin_for(table, metres_per_unit);
  const auto placed = [=](double x, double y, double z) {
    return as_vec3(x * metres_per_unit - origin[0], y * metres_per_unit - origin[1],
                   z * metres_per_unit - origin[2]);
  };

  std::vector<bool> dropped(table.rows);
  cloud.points.reserve(table.rows);
  for_each_row<3>(table, Role::x, [&](std::size_t row, double x, double y, double z) {
    const Vec3 point = placed(x, y, z);
    if (is_finite(point)) {
      cloud.points.push_back(point);
    } else {
      dropped[row] = true;
    }
  });
  cloud.invalid_points = table.rows - cloud.points.size();

  if (has_three(table, Role::nx)) {
    cloud.normals.reserve(cloud.points.size());
    for_each_row<3>(table, Role::nx, [&](std::size_t row, double x, double y, double z) {
      const Vec3 normal = as_vec3(x, y, z);
      if (!dropped[row]) cloud.normals.push_back(is_finite(normal) ? normal : Vec3{});
    });
  }
  cloud.colours = colours_of(table, dropped, cloud.points.size());
  if (table.viewpoint) {
    cloud.viewpoint = std::apply(placed, *table.viewpoint);
    if (!is_finite(*cloud.viewpoint)) throw Error("the viewpoint is not finite");
  }
  if (cloud.invalid_points > 0 && !table.triangles.empty()) drop_vertices(table.triangles, dropped);
  return {std::move(cloud), std::move(table.triangles)};
}

}  // namespace descry
