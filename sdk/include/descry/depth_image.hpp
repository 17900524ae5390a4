#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include <descry/cloud.hpp>

namespace descry {

/// A pinhole camera, in pixels. The centre of the top left pixel is at (0, 0).
struct Intrinsics {
  static constexpr bool packed = true;
  double fx = 0, fy = 0, cx = 0, cy = 0;
};

/// Somebody else's buffer of depths along the camera's axis, row by row from the top.
struct DepthImage {
  std::variant<const std::uint16_t*, const float*> pixels;
  std::size_t width = 0, height = 0;
  /// 1000 for millimetres.
  double units_per_metre = 0;
  /// From one row to the next, if the rows are padded.
  std::size_t row_bytes = 0;
};

/// A point in the camera frame for each pixel whose depth is finite and above zero, in their order.
Cloud cloud_from_depth(const DepthImage& image, const Intrinsics& intrinsics);

}  // namespace descry
