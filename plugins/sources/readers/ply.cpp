#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

struct PlyProperty {
  std::string name;
  Scalar type;
  /// The type of its length, if it is a list.
  std::optional<Scalar> length;
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;

  Error ends_early() const {
    return cut_short(count, name == "vertex" ? "points" : quoted_word(name) + " elements");
  }
};

struct PlyHeader {
  std::string format;
  std::vector<PlyElement> elements;
  std::optional<std::array<double, 3>> viewpoint;
};

Scalar ply_type(const std::string& name, const PlyHeader& header, const Lines& lines) {
  static const std::map<std::string, std::pair<char, int>> types{
      {"char", {'i', 1}},   {"int8", {'i', 1}},   {"uchar", {'u', 1}},  {"uint8", {'u', 1}},
      {"short", {'i', 2}},  {"int16", {'i', 2}},  {"ushort", {'u', 2}}, {"uint16", {'u', 2}},
      {"int", {'i', 4}},    {"int32", {'i', 4}},  {"uint", {'u', 4}},   {"uint32", {'u', 4}},
      {"int64", {'i', 8}},  {"uint64", {'u', 8}}, {"float", {'f', 4}},  {"float32", {'f', 4}},
      {"double", {'f', 8}}, {"float64", {'f', 8}}};
  const auto found = types.find(name);
  if (found == types.end()) throw lines.error(quoted_word(name) + " is not a PLY type");
  Scalar type = *Scalar::named(found->second.first, found->second.second);
  type.big_endian = header.format == "binary_big_endian";
  return type;
}

PlyHeader read_ply_header(Lines& lines) {
  if (!lines.next() || lower_case(lines.word()) != "ply") {
    throw Error("not a PLY file: it does not begin with \"ply\"");
  }
  PlyHeader header;
  const auto word = [&] { return lower_case(lines.word()); };
  while (lines.next()) {
    const std::string key = word();
    if (key == "end_header") return header;
    if (key == "format") {
      header.format = word();
    } else if (key == "element") {
      header.elements.push_back({word(), lines.count()});
    } else if (key == "property" && !header.elements.empty()) {
      PlyProperty& property = header.elements.back().properties.emplace_back();
      std::string type = word();
      if (type == "list") {
        property.length = ply_type(word(), header, lines);
        type = word();
      }
      property.type = ply_type(type, header, lines);
      property.name = word();
    } else if (key == "comment") {
      const std::vector<std::string> words = lines.words();
      if (words.size() != 4 || words[0] != "viewpoint") continue;
      const auto x = number_in(words[1]), y = number_in(words[2]), z = number_in(words[3]);
      if (x && y && z) header.viewpoint = {*x, *y, *z};
    } else if (key != "obj_info" && lines.rest().find("end_header") == std::string_view::npos) {
      break;
    } else if (key != "obj_info") {
      throw lines.error(quoted_word(key) + " does not belong in a PLY header");
    }
  }
  throw Error("the header has no end_header");
}

/// The numbers after the header, whether text or binary.
struct PlyBody {
  Lines& lines;
  bool is_text;
  std::string_view bytes = lines.rest();

  double take(const Scalar& type, const PlyElement& element) {
    if (is_text) return lines.number();
    if (bytes.size() < type.size) throw element.ends_early();
    const double number = type.read(bytes.data());
    bytes.remove_prefix(type.size);
    return number;
  }

  /// Calls `visit(property index, numbers)` for each property of each row.
  void read(const PlyElement& element, const auto& visit) {
    std::vector<double> numbers;
    for (std::uint64_t row = 0; row < element.count && !element.properties.empty(); ++row) {
      if (is_text && !lines.next()) throw element.ends_early();
      for (std::size_t i = 0; i < element.properties.size(); ++i) {
        const PlyProperty& property = element.properties[i];
        const double length = property.length ? take(*property.length, element) : 1;
        numbers.clear();
        while (numbers.size() < length) numbers.push_back(take(property.type, element));
        try {
          visit(i, numbers);
        } catch (const Error& error) {
          throw is_text ? lines.error(error.what()) : error;
        }
      }
      if (is_text && lines.more()) throw lines.error("more values than the header declares");
    }
  }
};

void read_ply_vertices(PlyBody& body, const PlyElement& element, std::vector<double>& numbers,
                       Table& table) {
  std::vector<Role> roles;
  std::size_t row_bytes = 0;
  bool has_lists = false;
  for (const PlyProperty& property : element.properties) {
    const Role role = role_of(property.name);
    roles.push_back(property.length || role == Role::packed_colour ? Role::ignored : role);
    row_bytes += property.type.size;
    has_lists |= property.length.has_value();
  }
  require_position(roles, "properties");
  if (body.is_text || has_lists) {
    body.read(element, [&](std::size_t i, const std::vector<double>& values) {
      if (roles[i] != Role::ignored) numbers.push_back(values[0]);
    });
    std::vector<Role> kept = roles;
    std::erase(kept, Role::ignored);
    return table.add_rows(numbers, kept);
  }
  if (element.count > body.bytes.size() / row_bytes) throw element.ends_early();
  table.rows = element.count;
  const char* first = body.bytes.data();
  for (std::size_t i = 0; i < roles.size() && table.rows > 0; ++i) {
    table.add(roles[i], {first, row_bytes, element.properties[i].type});
    first += element.properties[i].type.size;
  }
  body.bytes.remove_prefix(table.rows * row_bytes);
}

/// In a strip each corner makes a triangle with the two before it, and -1 starts anew.
void add_strips(std::span<const double> corners, std::uint64_t vertices, Table& table) {
  for (std::size_t i = 0, run = 0; i < corners.size(); ++i) {
    run = corners[i] == -1 ? 0 : run + 1;
    if (run < 3) continue;
    table.add_face(corners.subspan(i - 2, 3), vertices);
    if (run % 2 == 0) std::swap(table.triangles.back().a, table.triangles.back().b);
  }
}

}  // namespace

Mesh read_ply(std::string_view bytes, const ReadOptions& options) {
  Lines lines(bytes);
  const PlyHeader header = read_ply_header(lines);
  PlyBody body{lines, header.format == "ascii"};
  if (!body.is_text && header.format != "binary_little_endian" &&
      header.format != "binary_big_endian") {
    throw Error("the format must be ascii, binary_little_endian or binary_big_endian");
  }
  const auto vertices = std::ranges::find(header.elements, "vertex", &PlyElement::name);
  if (vertices == header.elements.end()) throw Error("no points: there is no vertex element");

  Table table{.viewpoint = header.viewpoint};
  std::vector<double> numbers;
  for (const PlyElement& element : header.elements) {
    if (&element == &*vertices) {
      read_ply_vertices(body, element, numbers, table);
      continue;
    }
    const bool is_face = element.name == "face", is_strip = element.name == "tristrips";
    body.read(element, [&](std::size_t i, const std::vector<double>& corners) {
      if (!element.properties[i].name.starts_with("vertex_ind")) return;
      if (is_face) table.add_face(corners, vertices->count);
      if (is_strip) add_strips(corners, vertices->count, table);
    });
  }
  if (body.is_text && lines.next()) throw lines.error("more rows than the header declares");
  return decode_table(std::move(table), options.metres_per_unit);
}

}  // namespace descry
