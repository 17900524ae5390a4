#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace descry {

struct GreyImage {
  std::size_t width = 0, height = 0;
  std::vector<std::uint16_t> pixels;
};

/// Whether a file that starts with these bytes is a 16-bit grey PNG.
bool is_depth_png(std::string_view start);

/// The stored numbers of a 16-bit grey PNG.
GreyImage read_depth_png(std::string_view bytes);
/// Any PNG, as zero where it is black.
GreyImage read_mask_png(std::string_view bytes);

}  // namespace descry
