#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <descry/cloud.hpp>
#include <descry/sample.hpp>

// The Washington RGB-D Object Dataset (Lai, Bo, Ren and Fox, ICRA 2011). Its PCD files are turned
// into the camera frame by the PCD reader, which knows them by their fields.

namespace descry {

/// Gives the set's views the attributes `object`, `video` and `frame`. With `fills_in_labels`,
/// their names also give the class and the group where their folders do not.
void recognise_washington(Listing& listing, bool fills_in_labels);

/// The files that make one view: a depth crop, its place in the image, and perhaps a mask.
struct DepthCrop {
  static constexpr std::string_view depth_ending = "_depthcrop.png", corner_ending = "_loc.txt",
                                    mask_ending = "_maskcrop.png";

  std::string depth, corner;
  std::optional<std::string> mask;

  /// The name of the file with the given ending that belongs to a depth crop.
  static std::string beside(std::string_view depth_path, std::string_view ending);
  static DepthCrop read(const std::string& depth_path);
  Cloud cloud() const;
  void fields(auto& archive) { archive(depth, corner, mask); }
};

}  // namespace descry
