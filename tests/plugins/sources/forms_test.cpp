#include <algorithm>
#include <fstream>
#include <map>

#include <descry/text.hpp>

#include "reading.hpp"
#include "support/catch.hpp"

namespace descry {
namespace {

const std::filesystem::path forms = DESCRY_SOURCE_DIR "/tests/data/forms";

std::vector<Vec3> reference_points() {
  std::vector<Vec3> points;
  std::ifstream file(forms / "reference.xyz");
  for (Vec3 point; file >> point.x >> point.y >> point.z;) points.push_back(point);
  return points;
}

/// The largest distance between points of the same index; infinite if their numbers differ.
float worst_gap(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  float worst = a.size() == b.size() ? 0 : INFINITY;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    worst = std::max(worst, norm(a[i] - b[i]));
  }
  return worst;
}

double area_of(const Mesh& mesh) {
  const std::vector<Vec3>& p = mesh.vertices.points;
  double area = 0;
  for (const auto [a, b, c] : mesh.triangles) area += norm(cross(p[b] - p[a], p[c] - p[a])) / 2;
  return area;
}

/// Each file of the index with its expected result.
std::map<std::string, std::string> indexed_forms(const std::string& folder) {
  std::map<std::string, std::string> rows;
  std::ifstream index(forms / "INDEX.tsv");
  for (std::string row; std::getline(index, row);) {
    if (row.starts_with(folder))
      rows[row.substr(0, row.find('\t'))] = row.substr(row.rfind('\t') + 1);
  }
  return rows;
}

Harness::Parameters camera_of(const std::string& file) {
  return {{"intrinsics", "[125, 125, 16, 12]"},
          {"depth_scale", file.ends_with("5000.png") ? "5000" : "1000"}};
}

TEST_CASE("every form of a file gives the reference cloud") {
  const auto rows = indexed_forms("read/");
  REQUIRE(rows.size() == 87);
  for (const auto& [file, expected] : rows) {
    CAPTURE(file);
    Mesh mesh = test::read(forms / file, camera_of(file));
    const bool is_mesh = expected.starts_with("mesh");
    CHECK(mesh.triangles.size() == (is_mesh ? 540 : 0));
    CHECK(area_of(mesh) == Approx(is_mesh ? 0.014281 : 0).margin(1e-6));
    CHECK(mesh.vertices.viewpoint.has_value() != is_mesh);
    const bool drops = expected.ends_with("dropped");
    CHECK(mesh.vertices.invalid_points == (drops ? std::stoul(expected.substr(8)) : 0));

    std::vector<Vec3> reference = reference_points();
    if (expected.find("as a set") != std::string::npos) {
      const auto order = [](Vec3 p) { return std::tuple(p.x, p.y, p.z); };
      std::ranges::sort(reference, {}, order);
      std::ranges::sort(mesh.vertices.points, {}, order);
    }
    CHECK(worst_gap(mesh.vertices.points, reference) < 1e-6);
  }
}

TEST_CASE("every broken form is refused with its name and cause") {
  // Where the message words the index's cause in another way.
  const std::map<std::string, std::string> wording{
      {"no x, y, z fields", "no x, y, z among the fields"},
      {"no x, y, z properties", "no x, y, z among the properties"},
      {"no z field", "no z among the fields"},
      {"too few values on line 132", "line 132: too few values"}};
  const auto rows = indexed_forms("refuse/");
  REQUIRE(rows.size() == 24);
  for (const auto& [file, expected] : rows) {
    const std::string cause = expected.substr(expected.find(' ') + 1);
    CHECK_THROWS_WITH(
        test::read(forms / file, camera_of(file)),
        mentions(file) && mentions(wording.contains(cause) ? wording.at(cause) : cause));
  }
}

TEST_CASE("what editors and locales do to one text format, they may do to any") {
  const std::string file =
      GENERATE("pcd_ascii.pcd", "ply_faces_ascii.ply", "off_coff.off", "obj_slashes_quads.obj",
               "stl_ascii.stl", "xyz_plain.xyz", "pts_count_line.pts");
  const std::string text = read_file(forms / "read" / file);
  const auto replaced = [&](char from, const std::string& to) {
    std::string result;
    for (const char c : text) result += c == from ? to : std::string(1, c);
    return result;
  };
  std::string shouted = text;
  for (char& c : shouted) c = static_cast<char>(std::toupper(c));
  const std::map<std::string, std::string> variants{
      {"byte-order mark", "\xEF\xBB\xBF" + text},
      {"CRLF", replaced('\n', "\r\n")},
      {"CR", replaced('\n', "\r")},
      {"blank lines", replaced('\n', "\n \n")},
      {"padding", replaced('\n', "  \n ")},
      {"tabs", replaced(' ', "\t")},
      {"decimal commas", replaced('.', ",")},
      {"upper case", shouted},
      {"lower case", lower_case(text)},
      {"no final newline", std::string(trimmed(text))},
      {"end-of-file mark", text + '\x1A'}};
  const std::string expected = to_bytes(test::read(forms / "read" / file));
  const test::Folder folder;
  for (const auto& [change, bytes] : variants) {
    CAPTURE(file, change);
    CHECK(hash_bytes(to_bytes(test::read(folder.write(file, bytes)))) == hash_bytes(expected));
  }
}

TEST_CASE("a file that is cut short never passes for a whole one") {
  const std::string file =
      GENERATE("pcd_ascii.pcd", "pcd_compressed.pcd", "ply_faces_le.ply", "ply_faces_ascii.ply",
               "off_plain.off", "stl_ascii.stl", "stl_binary_solid_header.STL", "npy_3xn.npy",
               "pts_count_line.pts", "depth_mm.png");
  const std::string bytes = read_file(forms / "read" / file);
  for (std::size_t size = 0; size < bytes.size() * 9 / 10; size += 1 + size / 2) {
    CAPTURE(file, size);
    CHECK_THROWS_AS(test::read_bytes(file, bytes.substr(0, size), camera_of(file)), Error);
  }
}

TEST_CASE("a file's normals and colours are kept") {
  const Cloud expected = test::read(forms / "read/txt_cloudcompare.txt").vertices;
  REQUIRE(expected.colours.at(1) == Colour{41, 254, 7});
  REQUIRE(expected.normals.at(1) == Vec3{0.038206F, -0.613897F, -0.788461F});
  for (const char* file : {"ply_extra_properties.ply", "xyz_extra_columns.xyz",
                           "txt_six_columns.txt", "npy_nx6.npy"}) {
    CAPTURE(file);
    CHECK(worst_gap(test::read(forms / "read" / file).vertices.normals, expected.normals) < 1e-5);
  }
  for (const char* file : {"ply_extra_properties.ply", "xyz_extra_columns.xyz",
                           "pts_count_line.pts", "off_coff.off", "pcd_normals_rgb_nan_extra.pcd"}) {
    CAPTURE(file);
    CHECK(digest(test::read(forms / "read" / file).vertices.colours) == digest(expected.colours));
  }
  CHECK(test::read(forms / "read/pcd_normals_rgb_nan_extra.pcd").vertices.normals.at(0) == Vec3{});
}

TEST_CASE("what a file does not say is never guessed") {
  CHECK_THROWS_WITH(test::read(forms / "read/depth_mm.png"), mentions("data.intrinsics"));
  CHECK_THROWS_WITH(test::read(forms / "read/depth_mm.png", {{"intrinsics", "[1, 1, 0, 0]"}}),
                    mentions("data.depth_scale"));
  const std::string five = read_file(forms / "read/five_floats.pcd.bin");
  CHECK_THROWS_WITH(test::read_bytes("scan.bin", five), mentions("5 floats a point"));
  CHECK(test::read_bytes("scan.bin", five, {{"floats_per_point", "5"}}).points.size() == 300);
}

}  // namespace
}  // namespace descry
