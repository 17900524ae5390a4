#include <unordered_map>

#include <descry/text.hpp>

#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

constexpr std::size_t stl_header_bytes = 84;

/// Nine numbers a triangle.
std::vector<double> binary_stl_corners(std::string_view bytes) {
  constexpr std::size_t facet_bytes = 50, normal_bytes = 12;
  if (bytes.size() < stl_header_bytes) throw Error("the file ends inside the STL header");
  const auto facets = static_cast<std::size_t>(
      Scalar{Scalar::Kind::unsigned_integer, 4}.read(&bytes[stl_header_bytes - 4]));
  bytes.remove_prefix(stl_header_bytes);
  if (facets > bytes.size() / facet_bytes) throw cut_short(facets, "triangles");
  if (bytes.substr(facets * facet_bytes).size() >= facet_bytes &&
      bytes.find_first_not_of('\0', facets * facet_bytes) != std::string_view::npos) {
    throw Error("more triangles than the header declares");
  }
  std::vector<double> corners(9 * facets);
  for (std::size_t i = 0; i < facets; ++i) {
    Scalar{Scalar::Kind::floating, 4}.read(&bytes[i * facet_bytes + normal_bytes], 4,
                                           {&corners[9 * i], 9});
  }
  return corners;
}

std::vector<double> text_stl_corners(std::string_view bytes) {
  std::vector<double> corners;
  std::size_t facet_start = 0;
  std::string key;
  for (Lines lines(bytes); lines.next();) {
    key = lower_case(lines.word());
    if (key == "vertex") {
      for (int k = 0; k < 3; ++k) corners.push_back(lines.number());
    } else if (key == "endfacet" || key == "endsolid") {
      if (corners.size() - facet_start != (key == "endfacet" ? 9 : 0)) {
        throw lines.error("a facet needs three vertices");
      }
      facet_start = corners.size();
    }
  }
  if (key != "endsolid" && !corners.empty()) {
    throw Error("data ends before endsolid; copy or download the file again");
  }
  return corners;
}

}  // namespace

Mesh read_stl(std::string_view bytes, const ReadOptions& options) {
  // A binary header may begin with "solid" too, but no text has a zero byte.
  const bool is_binary = bytes.substr(0, 2 * stl_header_bytes).find('\0') != std::string_view::npos;
  std::vector<double> corners = is_binary ? binary_stl_corners(bytes) : text_stl_corners(bytes);
  for (double& number : corners) number += 0;  // Makes -0 and 0 the same bytes.

  Table table;
  std::vector<double> positions;
  std::unordered_map<std::string_view, std::uint32_t> indices;
  const auto vertex = [&](const double* corner) {
    const auto [found, is_new] = indices.try_emplace(
        {reinterpret_cast<const char*>(corner), 3 * sizeof(double)}, indices.size());
    if (is_new) positions.insert(positions.end(), corner, corner + 3);
    return found->second;
  };
  for (std::size_t i = 0; i < corners.size(); i += 9) {
    table.triangles.push_back(
        {vertex(&corners[i]), vertex(&corners[i + 3]), vertex(&corners[i + 6])});
  }
  table.add_rows(positions, {Role::x, Role::y, Role::z});
  return decode_table(std::move(table), options.metres_per_unit);
}

}  // namespace descry
