#include "readers/formats.hpp"

#include <algorithm>

#include <descry/text.hpp>

namespace descry {
namespace {

/// Throws if the bytes are recognisably something other than a cloud.
void explain_impostor(std::string_view bytes) {
  if (trimmed(bytes).empty()) throw Error("the file is empty");
  const std::string start = lower_case(trimmed(bytes.substr(0, 200)));
  if (start.starts_with("version https://git-lfs")) {
    throw Error("this is a Git LFS pointer, not the data; run `git lfs pull`");
  }
  if (start.find("<!doctype html") != std::string::npos || start.starts_with("<html")) {
    throw Error("this is an HTML page, not a point cloud; download the raw file");
  }
  if (bytes.starts_with("\x1F\x8B") || bytes.starts_with("PK\x03\x04")) {
    throw Error("this is a compressed archive; unpack it first");
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw Error("this is UTF-16 text; save it as UTF-8");
  }
}

constexpr std::array<std::pair<std::string_view, double>, 6> length_units{
    {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"um", 1e-6}, {"in", 0.0254}, {"ft", 0.3048}}};

}  // namespace

std::optional<double> metres_in(std::string_view unit) {
  for (const auto& [name, metres] : length_units) {
    if (name == unit) return metres;
  }
  return std::nullopt;
}

std::vector<std::string> unit_names() {
  std::vector<std::string> names;
  names.reserve(length_units.size());
  for (const auto& [name, metres] : length_units) names.emplace_back(name);
  return names;
}

const std::vector<Format>& formats() {
  static const std::vector<Format> known{
      {".pcd", read_pcd},         {".ply", read_ply},           {".off", read_off},
      {".obj", read_obj},         {".stl", read_stl},           {".xyz", read_text_table},
      {".xyzn", read_text_table}, {".xyzrgb", read_text_table}, {".csv", read_text_table},
      {".tsv", read_text_table},  {".txt", read_text_table},    {".asc", read_text_table},
      {".pts", read_text_table},  {".npy", read_npy},           {".pcd.bin", read_nuscenes},
      {".bin", read_kitti},       {".png", read_depth}};
  return known;
}

const Format* format_of(std::string_view file_name) {
  const std::string name = lower_case(file_name);
  const auto found =
      std::ranges::find_if(formats(), [&](const Format& f) { return name.ends_with(f.ending); });
  return found == formats().end() ? nullptr : &*found;
}

Mesh read_geometry(const Format& format, std::string_view bytes, const ReadOptions& options) {
  try {
    Mesh mesh = format.read(bytes, options);
    if (mesh.vertices.points.empty()) throw Error("no valid points");
    return mesh;
  } catch (const Error&) {
    explain_impostor(bytes);
    throw;
  }
}

}  // namespace descry
