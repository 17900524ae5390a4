#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <descry/cloud.hpp>

// The Washington RGB-D Object Dataset (Lai, Bo, Ren and Fox, ICRA 2011). Its PCD files are turned
// into the camera frame by the PCD reader, which knows them by their fields.

namespace descry {

/// A file name such as `bell_pepper_3_1_12_depthcrop.png`, taken apart.
struct WashingtonName {
  std::string category, object, video, frame;

  static std::optional<WashingtonName> of(std::string_view file_name);
};

/// The files that make one view: a depth crop, its place in the image, and perhaps a mask.
struct DepthCrop {
  static constexpr std::string_view depth_ending = "_depthcrop.png", corner_ending = "_loc.txt",
                                    mask_ending = "_maskcrop.png";

  std::string depth, corner;
  std::optional<std::string> mask;

  static DepthCrop read(const std::string& depth_path);
  Cloud cloud() const;
  void fields(auto& archive) { archive(depth, corner, mask); }
};

}  // namespace descry
