#include <algorithm>

#include <fmt/core.h>

#include "readers/formats.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

constexpr Scalar lidar_float{Scalar::Kind::floating, 4};

/// The mean step from a number to the one `width` later: small when both are of one column.
double roughness(const std::vector<double>& numbers, std::size_t width) {
  double sum = 0;
  for (std::size_t i = width; i < numbers.size(); ++i) {
    const double step = std::abs(numbers[i] - numbers[i - width]);
    if (std::isfinite(step)) sum += step;
  }
  return sum / static_cast<double>(numbers.size() - width);
}

/// Nothing in the file says how long a point is, and a wrong guess would give a plausible cloud.
void check_usual_width(std::string_view bytes, std::size_t width) {
  std::vector<double> numbers(std::min<std::size_t>(bytes.size() / lidar_float.size, 2000));
  if (numbers.size() < 100) return;
  lidar_float.read(bytes.data(), lidar_float.size, numbers);
  for (std::size_t other = 3; other <= 7; ++other) {
    if (roughness(numbers, other) < roughness(numbers, width) / 2) {
      throw Error(fmt::format(
          "it seems to hold {} floats a point, not the usual {}; set data.floats_per_point", other,
          width));
    }
  }
}

Mesh read_scan(std::string_view bytes, const ReadOptions& options, int usual_width) {
  const std::size_t width = options.floats_per_point.value_or(usual_width);
  const std::size_t row_bytes = width * lidar_float.size;
  if (bytes.size() % row_bytes != 0) {
    throw Error(
        fmt::format("its size is not a whole number of points of {} floats; it is cut "
                    "short, or needs data.floats_per_point",
                    width));
  }
  if (bytes.empty()) throw Error("no points");
  if (!options.floats_per_point) check_usual_width(bytes, width);
  Table table{.rows = bytes.size() / row_bytes, .viewpoint = {{0, 0, 0}}};
  for (int k = 0; k < 3; ++k)
    table.add(Role{k}, {&bytes[k * lidar_float.size], row_bytes, lidar_float});
  return decode_table(std::move(table), options.metres_per_unit);
}

}  // namespace

Mesh read_kitti(std::string_view bytes, const ReadOptions& options) {
  return read_scan(bytes, options, 4);
}

Mesh read_nuscenes(std::string_view bytes, const ReadOptions& options) {
  return read_scan(bytes, options, 5);
}

}  // namespace descry
