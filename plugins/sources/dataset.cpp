#include <map>

#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/plugin.hpp>
#include <descry/text.hpp>

#include "listing/classes.hpp"
#include "listing/listing.hpp"
#include "readers/formats.hpp"
#include "viewpoint.hpp"
#include "washington.hpp"

namespace descry {
namespace {

/// Runs `work`, and puts the file's name before any error of its.
auto naming(const std::string& file, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(file + ": " + error.what());
  }
}

std::string known_endings() {
  std::vector<std::string> endings;
  for (const Format& format : formats()) endings.emplace_back(format.ending);
  return joined(endings, " ");
}

const Format& format_for(const std::string& file) {
  if (const Format* format = format_of(file)) return *format;
  throw Error(
      fmt::format("{}: not a format that Descry reads, which are {}", file, known_endings()));
}

struct Dataset {
  Path path;
  Setting classes;
  bool allow_absent_classes = false;
  std::optional<std::string> unit;
  Setting viewpoint = Setting::of("auto");
  std::optional<std::vector<double>> intrinsics;
  std::optional<double> depth_scale;
  std::optional<int> floats_per_point;

  static void declare(Declaration<Dataset>& stage) {
    stage.source("dataset",
                 "Clouds and meshes from PCD, PLY, OFF, OBJ, STL, XYZ, CSV, TXT, ASC, PTS, NPY, "
                 "KITTI and nuScenes .bin, and 16-bit depth PNG files.");
    stage.parameter("path", &Dataset::path,
                    "A folder, a CSV manifest or one file; --data sets it.");
    stage.parameter("classes", &Dataset::classes,
                    "Keeps only these classes, as [apple, lemon], or merges them, as {round_fruit: "
                    "[apple, lemon]}. \"*\" stands for all that are not named.");
    stage.parameter("allow_absent_classes", &Dataset::allow_absent_classes,
                    "Lets `classes` name some that the data lacks, as a small test set may.");
    stage
        .parameter("unit", &Dataset::unit,
                   "Of the files' coordinates. By default metres, or what a table's header says.")
        .one_of(unit_names());
    stage.parameter(
        "viewpoint", &Dataset::viewpoint,
        "Where the sensor stood: origin, [x, y, z] in metres, or none for whole shapes. "
        "auto takes the file's, or else the origin if the cloud lies well away from it.");
    stage.parameter("intrinsics", &Dataset::intrinsics, "[fx, fy, cx, cy] of depth images.")
        .unit("pixels");
    stage
        .parameter("depth_scale", &Dataset::depth_scale,
                   "A depth image's units in one metre: 1000 for millimetres.")
        .at_least(1);
    stage
        .parameter("floats_per_point", &Dataset::floats_per_point,
                   "In a .bin file. By default 4 (KITTI), or 5 for .pcd.bin (nuScenes).")
        .between(3, 1024);
  }

  void validate() const {
    static_cast<void>(ClassChoice(classes));
    static_cast<void>(ViewpointChoice(viewpoint));
    if (intrinsics && (intrinsics->size() != 4 || (*intrinsics)[0] <= 0 || (*intrinsics)[1] <= 0)) {
      throw Error("intrinsics must be [fx, fy, cx, cy] in pixels, with fx and fy above 0");
    }
  }

  Listing list() const {
    if (path.text.empty()) throw UsageError("no data: give --data PATH, or the stage a path");
    const std::filesystem::path root = path.text;
    std::error_code cause;
    const auto status = std::filesystem::status(root, cause);
    if (cause) throw Error(fmt::format("cannot read {}: {}", path.text, cause.message()));

    Listing listing;
    const Format* format = format_of(path.text);
    if (std::filesystem::is_directory(status)) {
      listing = list_folder();
    } else if (format && format->read == read_text_table && is_manifest(start_of(root))) {
      const std::string text = read_file(root, most_file_bytes);
      listing = naming(path.text, [&] { return read_manifest(text, root.parent_path()); });
    } else {
      listing = {{sample_at(root.filename().string(), root)}, "one file"};
    }
    put_in_order(listing);
    recognise_washington(listing, std::filesystem::is_directory(status));
    const ClassChoice choice(classes);
    if (!allow_absent_classes) choice.require_all(listing);
    choice.apply(listing);
    return listing;
  }

  std::uint64_t fingerprint(const Sample& sample) const {
    const std::string& file = sample.locator;
    if (file.ends_with(DepthCrop::depth_ending)) return fingerprint_of(DepthCrop::read(file));
    const Format& format = format_for(file);
    return fingerprint_of(read_file(file, most_file_bytes), format);
  }

  std::variant<Cloud, Mesh> load(const Sample& sample, std::uint64_t* fingerprint = nullptr) const {
    const std::string& file = sample.locator;
    Mesh geometry;
    if (file.ends_with(DepthCrop::depth_ending)) {
      const DepthCrop crop = DepthCrop::read(file);
      if (fingerprint) *fingerprint = fingerprint_of(crop);
      geometry.vertices = naming(file, [&] { return crop.cloud(); });
    } else {
      const Format& format = format_for(file);
      const std::string bytes = read_file(file, most_file_bytes);
      if (fingerprint) *fingerprint = fingerprint_of(bytes, format);
      geometry = naming(file, [&] { return read_geometry(format, bytes, options()); });
    }
    ViewpointChoice(viewpoint).apply(geometry);
    if (geometry.triangles.empty()) return std::move(geometry.vertices);
    return geometry;
  }

  std::uint64_t fingerprint_of(const DepthCrop& crop) const {
    return digest(crop, viewpoint.yaml());
  }
  std::uint64_t fingerprint_of(std::string_view bytes, const Format& format) const {
    return digest(hash_bytes(bytes), format.ending, options(), viewpoint.yaml());
  }

  Listing list_folder() const {
    Listing listing = find_files(path.text, intrinsics.has_value());
    read_layout(listing);
    if (!listing.samples.empty()) return listing;
    std::map<std::string, std::size_t> counts;
    for (const auto& [file, reason] : listing.passed_over) ++counts[reason];
    std::string passed;
    for (const auto& [reason, count] : counts)
      passed += fmt::format("\n  passed over {}: {}", count, reason);
    throw Error(
        fmt::format("{} holds no clouds or meshes ({}){}", path.text, known_endings(), passed));
  }

  ReadOptions options() const {
    ReadOptions given{metres_in(unit.value_or("")), {}, depth_scale, floats_per_point};
    if (const auto& k = intrinsics) given.intrinsics = {(*k)[0], (*k)[1], (*k)[2], (*k)[3]};
    return given;
  }
};

DESCRY_STAGE(Dataset)

}  // namespace
}  // namespace descry
