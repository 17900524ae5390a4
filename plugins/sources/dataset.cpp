#include <descry/files.hpp>
#include <descry/plugin.hpp>

#include "listing/listing.hpp"
#include "readers/formats.hpp"
#include "washington.hpp"

namespace descry {
namespace {

struct Dataset {
  Path path;

  static void declare(Declaration<Dataset>& stage) {
    stage.source("dataset", "Clouds and meshes from a folder or one file.");
    stage.parameter("path", &Dataset::path, "A folder or one file; --data sets it.");
  }

  Listing list() const {
    const std::filesystem::path root = path.text;
    if (!std::filesystem::is_directory(root)) return {{{.id = root.stem(), .locator = root}}};
    Listing listing = find_files(root, false);
    read_layout(listing);
    return listing;
  }

  std::uint64_t fingerprint(const Sample& sample) const {
    if (sample.locator.ends_with(DepthCrop::depth_ending)) {
      return digest(DepthCrop::read(sample.locator));
    }
    return hash_bytes(read_file(sample.locator));
  }

  std::variant<Cloud, Mesh> load(const Sample& sample) const {
    if (sample.locator.ends_with(DepthCrop::depth_ending)) {
      return DepthCrop::read(sample.locator).cloud();
    }
    const Format* format = format_of(sample.locator);
    if (!format) throw Error(sample.locator + ": unknown format");
    Mesh mesh = read_geometry(*format, read_file(sample.locator), {});
    if (!mesh.triangles.empty()) return mesh;
    if (!mesh.vertices.viewpoint && format->ending == ".pcd") mesh.vertices.viewpoint = Vec3{};
    return std::move(mesh.vertices);
  }
};

DESCRY_STAGE(Dataset)

}  // namespace
}  // namespace descry
