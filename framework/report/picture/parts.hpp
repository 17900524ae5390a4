#pragma once

#include "report/picture/panels.hpp"

namespace descry::picture {

/// A piece of a cloud that has a name, such as an object found in a scene.
struct Part {
  Cloud cloud;
  std::string text;
  /// Parts of one class share a number and a colour. Zero is for no class.
  std::uint32_t label = 0;
  Colour colour;
};

/// The points of `whole` that none of the parts has.
Cloud rest_of(const Cloud& whole, const std::vector<Part>& parts);

/// The parts in their colours and frames, over the rest in grey.
Scene scene_of_parts(const Cloud& whole, const std::vector<Part>& parts);

/// Throws unless `labelled_cloud` knows the extension.
void check_cloud_name(const std::filesystem::path& path);
/// A PLY or PCD file, by the extension. Each point has a colour, its part's label and its part's
/// number from 1; `classes` names the labels from 1.
std::string labelled_cloud(const std::filesystem::path& path, const Cloud& whole,
                           const std::vector<Part>& parts, const std::vector<std::string>& classes);

}  // namespace descry::picture
