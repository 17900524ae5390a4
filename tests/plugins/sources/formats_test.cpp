#include <png.h>

#include <fmt/core.h>

#include "reading.hpp"
#include "support/catch.hpp"

namespace descry {
namespace {

using test::read_bytes;

const std::vector<Vec3> three_points{{0.5, -2, 3}, {4.25, 5, 6}, {7, 8.5, 9}};

std::string pcd_with(std::string_view fields, std::string_view body) {
  return fmt::format("FIELDS {}\nPOINTS 1\nDATA {}", fields, body);
}

std::string npy_with(std::string_view type, std::string_view shape, std::string_view body,
                     const char* fortran = "False") {
  const auto header =
      fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n", type, fortran, shape);
  return "\x93NUMPY\x02" + to_bytes('\0', static_cast<std::uint32_t>(header.size())) + header +
         std::string(body);
}

template <class Pixel>
std::string grey_png(const std::vector<Pixel>& row) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<unsigned>(row.size()),
                  .height = 1,
                  .format = sizeof(Pixel) == 2 ? PNG_FORMAT_LINEAR_Y : PNG_FORMAT_GRAY};
  std::string bytes(1000, '\0');
  png_alloc_size_t size = bytes.size();
  png_image_write_to_memory(&image, bytes.data(), &size, 0, row.data(), 0, nullptr);
  return bytes.substr(0, size);
}

TEST_CASE("tables in text are read as their many writers save them") {
  const std::string text = GENERATE(
      "0.5, -2, 3\n4.25, 5, 6\n7, 8.5, 9\n", "+0.5 \u22122 3\n425e-2 5. 6\n7 8.5 9 # last\n",
      "0.5;-2;3;\n;;;\n4.25;5;6;\n7;8.5;9;\n",
      ",1,2,0,0,1\n0.5,-2,3,0,0,1\n#DIV/0!,1,2,0,0,1\n4.25,5,6,0,0,1\n7,8.5,9,0,0,1\n",
      "0.5|-2|3\n4.25|5|6\n7|8.5|9", "0.5\t\t-2\t3\n4.25\t5 6\n7\t8.5\t9",
      "sep=;\nScan 1 of 2 on 2024 01 05\n;x;y;z\n;m;m;m\n;0,5;-2;3\n;4,25;5;6\n;7;8,5;9\n",
      "Exported,2024,01,05\n\n0.5,-2,3\n4.25,5,6\n7,8.5,9\n",
      "\"x\",\"y\",\"z\"\n\"0,5\",\"-2\",\"3\"\n\"4,25\",\"5\",\"6\"\n\"7\",\"8,5\",\"9\"\n",
      "note,x,y,z\n\"a, \"\"b\"\"\nc\",0.5,-2,3\n,4.25,5,6\n5\" wide,7,8.5,9\n",
      "# id z y x\n7 3 -2 0.5\n3 6 5 4.25\n5 9 8.5 7\n",
      "# the x y z of a scan\n0.5 -2 3\n// moved\n4.25 5 6\n% again\n7 8.5 9\n",
      "Z (m) Y (m) X (m)\n3 -2 0.5\n6 5 4.25\n9 8.5 7\n",
      "X [cm],Y [cm],Z [cm]\n50,-200,300\n425,500,600\n700,850,900\n",
      "\"x\" \"y\" \"z\"\n\"1\" 0.5 -2 3\n\"2\" 4.25 5 6\n\"3\" 7 8.5 9\n",
      ",0,1,2\n0,0.5,-2,3\n1,4.25,5,6\n2,7,8.5,9\n", "0,1,2\n0.5,-2,3\n4.25,5,6\n7,8.5,9\n",
      "a 0.5 -2 3\nb 4.25 5 6\nc 7 8.5 9\n", "0.5 -2 3 wall\n4.25 5 6 front door\n7 8.5 9\n",
      "\"Normals:0\",\"Points:0\",\"Points:1\",\"Points:2\"\n1,0.5,-2,3\n1,4.25,5,6\n1,7,8.5,9\n",
      "x,y,z,note\n1,,3\n0.5,-2,3\n1,2,\nNA,1.#QNAN,1e999\n4.25,5,6,a\nx,y,z,note\n7,8.5,9\n",
      "file,x,y,z,label\nhall,0.5,-2,3,a\nhall,4.25,5,6,a\nhall,7,8.5,9,b\n",
      "2\n0.5 -2 3\n4.25 5 6\n1\n7 8.5 9\n");
  CAPTURE(text);
  CHECK(read_bytes("cloud.txt", text).points == three_points);
}

TEST_CASE("a doubtful or damaged file is refused with the line and the cause") {
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float "
      "z\n";
  const std::vector<std::array<std::string, 3>> cases{
      {"a.xyz", "1 2 3\n4 5\n7 8 9\n", "line 2: too few values"},
      {"a.xyz", "1.5 2.5\n4 5 6\n", "line 1: fewer than three columns"},
      {"a.xyz", "1.5 oops 3\n4 5 6\n", "line 1: \"oops\" is not a number"},
      {"a.xyz", "1 2 3\n4 5 6 7 8 9\n", "line 2: 6 values where 3 are expected"},
      {"a.csv", "x,y,z\n1,2,3\n4,5\n", "line 3: too few values"},
      {"a.csv", "x,y,z\n1,2,3\nTotal,2,3\n", "line 3: \"Total\" is not a number"},
      {"a.csv", "name,x,y,z\na,1,2,3\nTotal,1,2,3\n", "\"Total\", is not a point"},
      {"a.csv", "about 0.5,1,2,3\n4,5,6,7\n", "line 1: \"about 0.5\" is not a number"},
      {"a.csv", "time,a,b,c\n5,1,2,3\n", "no x, y, z among"},
      {"a.txt", "scan id x y z\n5 1 2 3\n", "5 names for 4 columns"},
      {"a.csv", "x,y,intensity\n1,2,3\n", "no z among"},
      {"a.csv", "x,y,z\n0,5,1,25,3,5\n", "semicolons"},
      {"a.csv", "-0,045,-0,058,0,815\n", "semicolons"},
      {"a.csv", "x;y;z\n1,234;2.5;3\n", "line 2: \"1,234\" is ambiguous"},
      {"a.csv", "x_mm,y_mm,z_m\n1,2,3\n", "different units"},
      {"a.csv", std::string("\xFF\xFEx\0,\0", 6), "UTF-16"},
      {"a.pcd", "\x1F\x8B\x08", "unpack"},
      {"a.pcd", pcd_with("x y z", "ascii\n1 2 3\n4 5 6\n"), "line 5: more than the declared"},
      {"a.pcd", pcd_with("x y z", "ascii\n1 2 3 4\n"), "line 4: more values"},
      {"a.pcd", pcd_with("x y z", "ascii\n1 2 3m\n"), "line 4: \"3m\" is not a number"},
      {"a.ply", ply + "end_header\n1 2 3\n4 5 6\n", "line 9: more rows"},
      {"a.ply",
       ply + "element face 1\nproperty list uchar int vertex_indices\nend_header\n1 2 3\n3 0 0 -1",
       "line 11: face index -1"},
      {"a.off", "OFF\n1 0 0\n1 2 3\n4 5 6\n", "2 rows follow"},
      {"a.obj", "v 1 2 3\nf 1 1 0\n", "line 2: face index \"0\""},
      {"a.obj", "v 1 2 3\nf 1 1 -2\n", "line 2: face index \"-2\""},
      {"a.obj", "v 1 2\n", "line 1: too few values"},
      {"a.stl", "solid\nvertex 1 2 3\nendfacet\n", "line 3: a facet needs three"},
      {"a.npy", npy_with("'|O'", "(3, 3)", ""), "not plain numbers"},
      {"a.npy", npy_with("'<f4'", "(10, 1024, 3)", ""), "not a table of points"},
      {"a.npy", npy_with("'<f4'", "(480, 640)", ""), "not a table of points"},
      {"a.npy", npy_with("'<f4'", "(0.5, 4)", ""), "impossible"},
      {"a.off", "OFF\n1 1 0\n1 2 3\n3 0 0 nan\n", "line 4: face index nan"},
      {"a.las", "LASF", "not a format that Descry reads"}};
  for (const auto& [name, bytes, cause] : cases) {
    CAPTURE(bytes);
    CHECK_THROWS_WITH(read_bytes(name, bytes), mentions(name) && mentions(cause));
  }
}

TEST_CASE("a header that claims more than its file holds is refused before allocating") {
  const std::string pcd = "FIELDS x y z\nWIDTH 4000000000\nHEIGHT 4000000000\nDATA ";
  const std::string ply =
      " 1.0\nelement vertex 900000000000000\nproperty float x\nproperty float y\nproperty float "
      "z\nend_header\n1 2 3\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a.pcd", pcd + "ascii\n1 2 3\n"},
      {"a.pcd", pcd + "binary\n123456789012"},
      {"a.pcd",
       "FIELDS x y z\nPOINTS 300000000\nDATA binary_compressed\n" + to_bytes(1U, 3600000000U, 'a')},
      {"a.ply", "ply\nformat ascii" + ply},
      {"a.ply", "ply\nformat binary_big_endian" + ply},
      {"a.off", "OFF\n900000000000000 1 0\n1 2 3\n"},
      {"a.pts", "900000000000000\n1 2 3\n"},
      {"a.stl", std::string(80, '\0') + to_bytes(4000000000U)},
      {"a.npy", npy_with("'<f8'", "(900000000000000, 3)", "12345678")}};
  for (const auto& [name, bytes] : cases) {
    CHECK_THROWS_WITH(read_bytes(name, bytes), mentions("data ends before"));
  }
}

TEST_CASE("NumPy arrays of any plain type and order are read") {
  const std::string floats = to_bytes(three_points[0], three_points[1], three_points[2]);
  CHECK(read_bytes("a.npy", npy_with("'<f4'", "(1, 3, 3)", floats)).points == three_points);
  CHECK(read_bytes("a.npy", npy_with("[('x', '<f4'), ('y', '<f4'), ('z', '<f4')]", "(3,)", floats))
            .points == three_points);
  const Cloud shorts =
      read_bytes("a.npy", npy_with("'>i2'", "(1L, 3L)", "\xFF\xFE\xFF\xFD\xFF\xFC"));
  CHECK(shorts.points == std::vector<Vec3>{{-2, -3, -4}});
  CHECK(read_bytes("a.npy", npy_with("'|u1'", "(3, 4)", "abcdefghijkl", "True")).points.at(1) ==
        Vec3{'d', 'e', 'f'});
}

TEST_CASE("map coordinates keep their precision, also through our own PLY") {
  const Cloud cloud = read_bytes("a.xyz",
                                 "0 0 0\n512345.6781 5412345.1232 310.5\n512345.6782 5412345.1235 "
                                 "310.5\n512346 5412345 311\n");
  CHECK(cloud.origin[0] + cloud.points[1].x == Approx(512345.6781).epsilon(0).margin(1e-7));
  CHECK(cloud.points[2].y - cloud.points[1].y == Approx(0.0003).margin(1e-7));
  CHECK(!cloud.viewpoint);
  Cloud seen = cloud;
  seen.viewpoint = Vec3{1, 2, 30};
  CHECK(to_bytes(read_bytes("a.ply", seen.exported().bytes)) == to_bytes(seen));
  // One wild point must not move the origin away from the rest.
  CHECK(read_bytes("a.xyz", "9e9 9e9 9e9\n0.001 0 0\n0 0.002 0\n0 0 1\n").points[1].x == 0.001F);
}

TEST_CASE("unit converts points and viewpoint, and overrules a header") {
  const Cloud cloud =
      read_bytes("a.pcd", "VIEWPOINT 0 0 2000 1 0 0 0\n" + pcd_with("x y z", "ascii\n10 20 815"),
                 {{"unit", "mm"}});
  CHECK(cloud.points == std::vector<Vec3>{{0.01F, 0.02F, 0.815F}});
  CHECK(cloud.viewpoint == Vec3{0, 0, 2});
  CHECK(read_bytes("a.csv", "x_cm,y_cm,z_cm\n1000,0,0", {{"unit", "mm"}}).points[0].x == 1);
}

TEST_CASE("a view is seen from the origin, a whole shape from nowhere, unless the user says") {
  const std::string view = "-0.1 0 0.8\n0.1 0 0.8\n0 0.1 0.7\n",
                    standing = "-1 -1 0.01\n1 1 0.01\n0 0 2\n";
  CHECK(read_bytes("a.xyz", view).viewpoint == Vec3{});
  CHECK(!read_bytes("a.xyz", standing).viewpoint);
  CHECK(!read_bytes("a.pcd",
                    "FIELDS x y z\nPOINTS 3\nVIEWPOINT 0 0 0 1 0 0 0\nDATA ascii\n" + standing)
             .viewpoint);
  CHECK(!read_bytes("a.xyz", view, {{"viewpoint", "none"}}).viewpoint);
  CHECK(read_bytes("a.xyz", standing, {{"viewpoint", "origin"}}).viewpoint == Vec3{});
  CHECK(read_bytes("a.xyz", view, {{"viewpoint", "[1, 2, 3]"}}).viewpoint == Vec3{1, 2, 3});
  CHECK_THROWS_WITH(read_bytes("a.xyz", view, {{"viewpoint", "[1, 2]"}}), mentions("[x, y, z]"));
}

TEST_CASE("an organized cloud's zero fill counts as invalid") {
  const Cloud cloud = read_bytes(
      "a.pcd", "FIELDS x y z\nWIDTH 2\nHEIGHT 2\nDATA ascii\n0 0 0\n1 2 3\n0 0 0\n1 nan 3\n");
  CHECK(cloud.points == std::vector<Vec3>{{1, 2, 3}});
  CHECK(cloud.invalid_points == 3);
}

TEST_CASE("meshes keep their shape around invalid vertices, strips and continued lines") {
  const test::Folder folder;
  const Mesh obj = test::read(folder.write("a.obj",
                                           "v nan 0 0 0 0 0\nv 0 0 0 1 0.5 0\nv 1 0 0 0 0 0\nv 0 1 "
                                           "0 0 0 0\nvn 0 0 2\nf 1 2 3\nf 2//1 \\\n 3//1 4//1\n"));
  CHECK(to_bytes(obj.triangles) == to_bytes(std::vector<Mesh::Triangle>{{0, 1, 2}}));
  CHECK(obj.vertices.colours.at(0) == Colour{255, 128, 0});
  CHECK(obj.vertices.normals.at(2) == Vec3{0, 0, 1});
  const Mesh strip = test::read(
      folder.write("a.ply",
                   "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float "
                   "y\nproperty float z\n"
                   "element tristrips 1\nproperty list int int vertex_indices\nend_header\n0 0 "
                   "0\n1 0 0\n0 1 0\n1 1 0\n5 0 1 2 3 -1\n"));
  CHECK(to_bytes(strip.triangles) == to_bytes(std::vector<Mesh::Triangle>{{0, 1, 2}, {2, 1, 3}}));
  CHECK(to_bytes(test::read(folder.write("b.ply", obj.exported().bytes)).triangles) ==
        to_bytes(obj.triangles));
}

TEST_CASE("both Washington forms come out in the camera frame") {
  const Cloud pcd =
      read_bytes("any.pcd", pcd_with("x y z rgb imX imY", "ascii\n0.1 0.8 0.05 1.3187941e-38 1 2"));
  CHECK(pcd.points == std::vector<Vec3>{{0.1F, -0.05F, 0.8F}});
  CHECK(pcd.colours.at(0) == Colour{143, 154, 157});

  const test::Folder folder;
  const auto depth =
      folder.write("lime_1_2_3_depthcrop.png", grey_png<std::uint16_t>({1000, 0, 5703, 900}));
  CHECK_THROWS_WITH(test::read(depth), mentions("lime_1_2_3_loc.txt"));
  const Stage source = test::dataset(depth);
  const auto fingerprint = [&] { return source.fingerprint(source.list().samples[0]); };
  folder.write("lime_1_2_3_loc.txt", "1,1");
  const auto misplaced = fingerprint();
  folder.write("lime_1_2_3_loc.txt", "329,221\r\n");
  const auto unmasked = fingerprint();
  CHECK(test::read(depth).vertices.points.size() == 3);
  folder.write("lime_1_2_3_maskcrop.png", grey_png<std::uint8_t>({0, 1, 1, 0}));
  CHECK(test::read(depth).vertices.points == std::vector<Vec3>{{0.1F, -0.2F, 5.703F}});
  CHECK(unmasked != misplaced);
  CHECK(fingerprint() != unmasked);
  folder.write("lime_1_2_3_maskcrop.png", grey_png<std::uint8_t>({1}));
  CHECK_THROWS_WITH(test::read(depth), mentions("has 1 x 1"));
}

}  // namespace
}  // namespace descry
