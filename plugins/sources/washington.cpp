#include "washington.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/files.hpp>

#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/png.hpp"

namespace descry {

std::optional<WashingtonName> WashingtonName::of(std::string_view file_name) {
  const std::string_view ending = file_name.ends_with(".pcd") ? ".pcd" : DepthCrop::depth_ending;
  if (!file_name.ends_with(ending)) return std::nullopt;
  std::string_view rest = file_name.substr(0, file_name.size() - ending.size());
  std::array<std::string, 3> numbers;  // From the last to the first.
  for (std::string& number : numbers) {
    const std::size_t bar = rest.find_last_not_of("0123456789");
    if (bar == std::string_view::npos || rest[bar] != '_' || bar + 1 == rest.size()) {
      return std::nullopt;
    }
    number = rest.substr(bar + 1);
    rest = rest.substr(0, bar);
  }
  const std::string category(rest);
  return WashingtonName{category, category + '_' + numbers[2], numbers[1], numbers[0]};
}

DepthCrop DepthCrop::read(const std::string& depth_path) {
  const std::string stem = depth_path.substr(0, depth_path.size() - depth_ending.size());
  DepthCrop crop{read_file(depth_path, most_file_bytes),
                 read_file(stem + std::string(corner_ending), most_file_bytes)};
  std::error_code absent;
  if (const std::string mask = stem + std::string(mask_ending);
      std::filesystem::exists(mask, absent)) {
    crop.mask = read_file(mask, most_file_bytes);
  }
  return crop;
}

Cloud DepthCrop::cloud() const {
  constexpr double focal_length = 570.3, centre_x = 320, centre_y = 240, units_per_metre = 1000;
  GreyImage image = read_depth_png(depth);
  if (mask) {
    GreyImage kept;
    try {
      kept = read_mask_png(*mask);
    } catch (const Error& error) {
      throw Error(fmt::format("its {}: {}", mask_ending, error.what()));
    }
    if (kept.width != image.width || kept.height != image.height) {
      throw Error(fmt::format("it has {} x {} pixels, but its {} has {} x {}", image.width,
                              image.height, mask_ending, kept.width, kept.height));
    }
    for (std::size_t i = 0; i < kept.pixels.size(); ++i) {
      if (kept.pixels[i] == 0) image.pixels[i] = 0;
    }
  }

  std::string spaced = corner;
  std::ranges::replace(spaced, ',', ' ');
  Lines lines(spaced);
  const auto words = lines.next() ? lines.words() : std::vector<std::string>{};
  const auto number = [&](std::size_t i) {
    if (words.size() == 2 && number_in(words[i]) >= 0) return *number_in(words[i]);
    throw Error(fmt::format("its {} must hold the crop's corner, such as 272,209", corner_ending));
  };
  // The corner counts from 1.
  Cloud cloud = cloud_from_depth(
      {image.pixels.data(), image.width, image.height, units_per_metre},
      {focal_length, focal_length, centre_x + 1 - number(0), centre_y + 1 - number(1)});
  if (cloud.points.empty()) throw Error("no valid points");
  return cloud;
}

}  // namespace descry
