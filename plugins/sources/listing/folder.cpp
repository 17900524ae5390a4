#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "listing/listing.hpp"
#include "readers/formats.hpp"
#include "readers/png.hpp"
#include "readers/preamble.hpp"
#include "washington.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

bool ends_with_any(std::string_view name, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](auto ending) { return name.ends_with(ending); });
}

/// Whether the name alone leaves open that the file is something other than a cloud.
bool may_be_notes(std::string_view lower) { return ends_with_any(lower, {".txt", ".csv", ".tsv"}); }

/// Decides which of the files in one folder are samples.
class FolderFiles {
 public:
  FolderFiles(fs::path folder, const std::vector<std::string>& names, bool with_depth_images)
      : folder_(std::move(folder)),
        names_(names.begin(), names.end()),
        with_depth_images_(with_depth_images) {
    std::size_t tables = 0, others = 0;
    for (const std::string& name : names) {
      has_masks_ |= name.ends_with(DepthCrop::mask_ending);
      if (format_of(name)) ++(may_be_notes(lower_case(name)) ? tables : others);
    }
    // Many tables on their own are data: opening each would be slow, and would hide a broken one.
    opens_tables_ = tables < 10 || others > 0;
  }

  /// Whether the file is read along with a depth crop.
  bool is_companion(std::string_view name) const {
    for (const auto ending : {DepthCrop::corner_ending, DepthCrop::mask_ending}) {
      if (!name.ends_with(ending)) continue;
      name.remove_suffix(ending.size());
      return names_.contains(std::string(name).append(DepthCrop::depth_ending));
    }
    return false;
  }

  /// Null for a sample.
  const char* reason_to_pass_over(const std::string& name) const {
    if (name.ends_with(DepthCrop::depth_ending)) {
      if (names_.contains(DepthCrop::beside(name, ".pcd"))) return "the same view as its PCD file";
      const bool masked = names_.contains(DepthCrop::beside(name, DepthCrop::mask_ending));
      return has_masks_ && !masked ? "a depth crop whose mask is missing" : nullptr;
    }
    const std::string lower = lower_case(name);
    const std::string stem = lower.substr(0, lower.find('.'));
    if (stem == "readme" || stem == "license" || stem == "licence") return "notes";
    if (lower.ends_with(".png") && !ends_with_any(lower, {"_crop.png", DepthCrop::mask_ending})) {
      if (with_depth_images_) return is_depth_png(start_of(folder_ / name)) ? nullptr : "a picture";
      return "a picture, or a depth image without data.intrinsics";
    }
    if (ends_with_any(
            lower, {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".svg", ".webp"})) {
      return "a picture";
    }
    if (!format_of(name)) return "not a format that Descry reads";
    if (ends_with_any(name, {DepthCrop::corner_ending, "_pose.txt"})) return "notes on a view";
    if (may_be_notes(lower) && opens_tables_) {
      const std::string start = start_of(folder_ / name);
      if (is_manifest(start)) return "a manifest; give it as --data to use it";
      if (!has_rows_of_numbers(start)) return "text without rows of points";
    }
    return nullptr;
  }

 private:
  fs::path folder_;
  std::set<std::string_view> names_;
  bool with_depth_images_, has_masks_ = false, opens_tables_ = false;
};

struct FolderWalk {
  bool with_depth_images;
  Listing listing;
  /// The folders that the walk is inside of, since a link may lead back to one.
  std::vector<fs::path> ancestors;

  /// `prefix` is the folder's path under the data folder, with its closing slash.
  void visit(const fs::path& folder, const std::string& prefix) {
    const fs::path real = fs::canonical(folder);
    if (std::ranges::count(ancestors, real) > 0) {
      return listing.passed_over.push_back({prefix, "a link back to a folder above it"});
    }
    std::vector<std::string> hidden, files, folders;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      std::string name = entry.path().filename();
      std::error_code broken;  // A broken link counts as a file, which then fails by name.
      const bool is_hidden = name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX";
      (is_hidden                    ? hidden
       : entry.is_directory(broken) ? folders
                                    : files)
          .push_back(std::move(name));
    }
    for (auto* names : {&hidden, &files, &folders}) std::ranges::sort(*names, natural_less);
    if (files.empty() && folders.empty())
      listing.passed_over.push_back({prefix, "an empty folder"});

    for (const std::string& name : hidden) listing.passed_over.push_back({prefix + name, "hidden"});
    const FolderFiles judge(folder, files, with_depth_images);
    for (const std::string& name : files) {
      if (judge.is_companion(name)) continue;
      if (const char* reason = judge.reason_to_pass_over(name)) {
        listing.passed_over.push_back({prefix + name, reason});
      } else {
        listing.samples.push_back(sample_at(prefix + name, folder / name));
      }
    }
    ancestors.push_back(real);
    for (const std::string& name : folders) visit(folder / name, prefix + name + '/');
    ancestors.pop_back();
  }
};

}  // namespace

Listing find_files(const fs::path& folder, bool with_depth_images) {
  FolderWalk walk{with_depth_images};
  try {
    walk.visit(folder, "");
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
  }
  return std::move(walk.listing);
}

}  // namespace descry
