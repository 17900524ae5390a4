#include <fmt/core.h>

#include <descry/cloud.hpp>
#include <descry/features.hpp>

namespace descry {
namespace {

template <class T>
Export npy(std::string_view element, const std::string& shape, const std::vector<T>& values) {
  constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t alignment = 64;
  std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", element, shape);
  header.append(alignment - 1 - (magic.size() + 2 + header.size()) % alignment, ' ') += '\n';
  std::string bytes =
      std::string(magic) + to_bytes(static_cast<std::uint16_t>(header.size())) + header;
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  return {".npy", std::move(bytes)};
}

/// Map coordinates go out as doubles, since floats would round them to decimetres.
bool needs_doubles(const Cloud& cloud) { return cloud.origin != std::array<double, 3>{}; }

void write_position(Writer& out, const Cloud& cloud, std::size_t i) {
  if (needs_doubles(cloud)) {
    out(cloud.absolute(cloud.points[i]));
  } else {
    out(cloud.points[i]);
  }
}

Export ply(const Cloud& cloud, const std::vector<Mesh::Triangle>& triangles) {
  Writer out;
  out.bytes = "ply\nformat binary_little_endian 1.0\n";
  if (cloud.viewpoint) {
    const auto [x, y, z] = cloud.absolute(*cloud.viewpoint);
    out.bytes += fmt::format("comment viewpoint {} {} {}\n", x, y, z);
  }
  out.bytes += fmt::format("element vertex {1}\nproperty {0} x\nproperty {0} y\nproperty {0} z\n",
                           needs_doubles(cloud) ? "double" : "float", cloud.points.size());
  if (!cloud.normals.empty()) {
    out.bytes += "property float nx\nproperty float ny\nproperty float nz\n";
  }
  if (!cloud.colours.empty()) {
    out.bytes += "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  }
  if (!triangles.empty()) {
    out.bytes +=
        fmt::format("element face {}\nproperty list uchar uint vertex_indices\n", triangles.size());
  }
  out.bytes += "end_header\n";
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    write_position(out, cloud, i);
    if (!cloud.normals.empty()) out(cloud.normals[i]);
    if (!cloud.colours.empty()) out(cloud.colours[i]);
  }
  for (const Mesh::Triangle& triangle : triangles) out(std::uint8_t{3}, triangle);
  return {".ply", std::move(out.bytes)};
}

}  // namespace

Export Cloud::exported() const { return ply(*this, {}); }
Export Mesh::exported() const { return ply(vertices, triangles); }

Export Normals::exported() const {
  return npy("<f4", fmt::format("{}, 3", directions.size()), directions);
}
Export Keypoints::exported() const {
  return npy("<u4", fmt::format("{},", indices.size()), indices);
}
Export LocalFeatures::exported() const {
  return npy("<f4", fmt::format("{}, {}", matrix.rows, matrix.columns), matrix.values);
}
Export Vector::exported() const { return npy("<f4", fmt::format("{},", values.size()), values); }

}  // namespace descry
