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

}  // namespace

const std::vector<Format>& formats() {
  static const std::vector<Format> known{{".pcd", read_pcd}, {".ply", read_ply}};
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
