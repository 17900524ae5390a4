#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/depth_image.hpp>

namespace descry {

constexpr std::uintmax_t most_file_bytes = std::uintmax_t{16} << 30;

/// What a file does not say of itself.
struct ReadOptions {
  std::optional<double> metres_per_unit;
  std::optional<Intrinsics> intrinsics;
  std::optional<double> depth_scale;
  std::optional<int> floats_per_point;

  void fields(auto& archive) {
    archive(metres_per_unit, intrinsics, depth_scale, floats_per_point);
  }
};

/// A cloud is a mesh without triangles. Errors give the cause and the line, but not the file.
using ReadFunction = Mesh(std::string_view bytes, const ReadOptions& options);
ReadFunction read_pcd, read_ply, read_off, read_obj, read_stl, read_text_table, read_npy,
    read_kitti, read_nuscenes, read_depth;

/// The metres in a unit such as "mm", if it is one of `unit_names()`.
std::optional<double> metres_in(std::string_view unit);
std::vector<std::string> unit_names();

struct Format {
  /// How a file's name ends, in lower case.
  std::string_view ending;
  ReadFunction* read;
};

const std::vector<Format>& formats();
/// Null for a name that no format has.
const Format* format_of(std::string_view file_name);
/// Gives at least one point, and explains the usual things that are found in place of a cloud.
Mesh read_geometry(const Format& format, std::string_view bytes, const ReadOptions& options);

}  // namespace descry
