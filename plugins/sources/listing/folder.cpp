#include <algorithm>

#include <descry/text.hpp>

#include "listing/listing.hpp"
#include "readers/formats.hpp"
#include "washington.hpp"

namespace descry {

Listing find_files(const std::filesystem::path& folder, bool) {
  Listing listing;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string path = entry.path();
    if (!format_of(path) && !path.ends_with(DepthCrop::depth_ending)) continue;
    listing.samples.push_back(
        {.id = entry.path().lexically_relative(folder).replace_extension(), .locator = path});
  }
  std::ranges::sort(listing.samples, natural_less, &Sample::id);
  return listing;
}

Side side_named(std::string_view name) {
  return name == "train" ? Side::train : name == "test" ? Side::test : Side::unassigned;
}

void read_layout(Listing& listing) {
  for (Sample& sample : listing.samples) {
    for (const std::string part : std::filesystem::path(sample.id).parent_path()) {
      if (side_named(part) != Side::unassigned) {
        sample.split = side_named(part);
      } else if (sample.label.empty()) {
        sample.label = part;
      } else if (sample.group.empty()) {
        sample.group = sample.label + '/' + part;
      }
    }
  }
}

}  // namespace descry
