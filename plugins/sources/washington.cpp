#include "washington.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <descry/files.hpp>

#include "listing/listing.hpp"
#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/png.hpp"

namespace descry {
namespace {

/// A file name such as `bell_pepper_3_1_12_depthcrop.png`, taken apart.
struct WashingtonName {
  std::string category, object, video, frame;
};

std::optional<WashingtonName> washington_name(std::string_view file_name) {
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

}  // namespace

void recognise_washington(Listing& listing, bool fills_in_labels) {
  bool found = false;
  // Anybody may number files so, but the set's PCD files have its fields. One speaks for its
  // object.
  std::map<std::string, bool> has_its_fields;
  for (Sample& sample : listing.samples) {
    const std::string_view path = sample.locator;
    const auto name = washington_name(path.substr(path.rfind('/') + 1));
    if (!name) continue;
    if (path.ends_with(".pcd")) {
      const auto [known, is_new] = has_its_fields.try_emplace(name->object);
      if (is_new) known->second = start_of(path).find("rgb imX imY") != std::string::npos;
      if (!known->second) continue;
    }
    found = true;
    for (const auto& [key, value] :
         {std::pair{"object", name->object}, {"video", name->video}, {"frame", name->frame}}) {
      if (!sample.attributes.find(key)) sample.attributes.set(key, value);
    }
    if (!fills_in_labels) continue;
    if (sample.label.empty() || sample.label == name->object) sample.label = name->category;
    if (sample.group.empty()) sample.group = sample.label + '/' + name->object;
  }
  if (found) listing.layout += " (Washington RGB-D)";
}

std::string DepthCrop::beside(std::string_view depth_path, std::string_view ending) {
  depth_path.remove_suffix(depth_ending.size());
  return std::string(depth_path).append(ending);
}

DepthCrop DepthCrop::read(const std::string& depth_path) {
  DepthCrop crop{read_file(depth_path, most_file_bytes),
                 read_file(beside(depth_path, corner_ending), most_file_bytes)};
  const std::string mask = beside(depth_path, mask_ending);
  std::error_code absent;
  if (std::filesystem::exists(mask, absent)) crop.mask = read_file(mask, most_file_bytes);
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
