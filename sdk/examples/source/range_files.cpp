#include <algorithm>
#include <sstream>

#include <descry/depth_image.hpp>
#include <descry/files.hpp>
#include <descry/plugin.hpp>

// The format is text: a width and a focal length in pixels, then row by row the depths in
// millimetres, with 0 for none.
struct RangeFiles {
  descry::Path path;  // A parameter of this name takes --data.

  static void declare(descry::Declaration<RangeFiles>& stage) {
    stage.source("range_files", "Depth images in text files, as <class>/<name>.range.");
    stage.parameter("path", &RangeFiles::path, "A folder, or one file.");
  }

  descry::Listing list() const {
    namespace fs = std::filesystem;
    if (!fs::exists(path.text)) throw descry::Error("there is no folder \"" + path.text + "\"");
    if (!fs::is_directory(path.text)) {
      return {{{.id = fs::path(path.text).stem(), .locator = path.text}}};
    }
    descry::Listing listing{.layout = "<class>/<name>.range"};
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path.text)) {
      const fs::path& file = entry.path();
      if (file.extension() != ".range") continue;
      const fs::path id = file.lexically_relative(path.text).replace_extension();
      listing.samples.push_back({.id = id, .label = id.parent_path(), .locator = file});
    }
    std::ranges::sort(listing.samples, {}, &descry::Sample::id);  // A folder has no order.
    return listing;
  }

  /// Covers all that `load` reads, so that the cache is never stale.
  std::uint64_t fingerprint(const descry::Sample& sample) const {
    return descry::hash_bytes(descry::read_file(sample.locator));
  }

  descry::Cloud load(const descry::Sample& sample) const {
    std::istringstream text(descry::read_file(sample.locator));
    std::size_t width = 0;
    double focal = 0;
    text >> width >> focal;
    std::vector<float> depths;
    for (float depth = 0; text >> depth;) depths.push_back(depth);
    if (!text.eof() || width == 0 || depths.empty() || depths.size() % width != 0) {
      throw descry::Error(sample.locator + " must hold a width, a focal length and whole rows");
    }
    const std::size_t height = depths.size() / width;
    return descry::cloud_from_depth({depths.data(), width, height, 1000},
                                    {focal, focal, (width - 1) / 2., (height - 1) / 2.});
  }
};

DESCRY_PLUGIN("range_files", "1.0.0", RangeFiles)
