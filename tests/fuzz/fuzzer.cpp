// Feeds libFuzzer's inputs to the parser that DESCRY_FUZZ_TARGET names. A parser may give a sound
// result or a `descry::Error`; anything else is a finding.

#include <algorithm>
#include <cstdlib>
#include <string>

#include "listing/listing.hpp"
#include "pipeline/yaml.hpp"
#include "readers/formats.hpp"
#include "readers/preamble.hpp"
#include "washington.hpp"

namespace descry {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void require_sound(const Mesh& mesh) {
  const Cloud& cloud = mesh.vertices;
  const std::size_t size = cloud.points.size();
  require(size > 0 && cloud.finite() && is_finite(cloud.viewpoint.value_or(Vec3{})));
  require(std::ranges::all_of(cloud.normals, is_finite));
  require(cloud.normals.empty() || cloud.normals.size() == size);
  require(cloud.colours.empty() || cloud.colours.size() == size);
  for (const auto [a, b, c] : mesh.triangles) require(std::max({a, b, c}) < size);
}

void parse(const std::string& target, std::string_view bytes) {
  if (target == "yaml") {
    parse_yaml({"fuzzed.yaml", std::string(bytes)}).yaml();
  } else if (target == "manifest") {
    is_manifest(bytes);
    for (const Sample& sample : read_manifest(bytes, "tests/data/forms").samples) {
      require(!sample.id.starts_with('/') && !sample.id.starts_with("../"));
    }
  } else if (target == "crop") {
    // The corner's line, the depth image, and from a second signature on, the mask.
    const std::size_t depth = std::min(bytes.find("\x89PNG"), bytes.size());
    const std::size_t mask = bytes.find("\x89PNG", depth + 1);
    DepthCrop crop{std::string(bytes.substr(depth, mask - depth)),
                   std::string(bytes.substr(0, depth))};
    if (mask != std::string_view::npos) crop.mask = bytes.substr(mask);
    require_sound({crop.cloud()});
  } else {
    const Format* format = format_of('.' + target);
    require(format != nullptr);
    if (format->read == read_text_table) has_rows_of_numbers(bytes);
    require_sound(
        read_geometry(*format, bytes, {.intrinsics = {{125, 125, 16, 12}}, .depth_scale = 1000}));
  }
}

}  // namespace
}  // namespace descry

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const char* const target = std::getenv("DESCRY_FUZZ_TARGET");
  descry::require(target != nullptr);
  try {
    descry::parse(target, {bytes, size});
  } catch (const descry::Error&) {
    return 0;
  }
  return 0;
}
