#include <fmt/core.h>
#include <pcl/console/print.h>
#include <pcl/io/ascii_io.h>
#include <pcl/io/obj_io.h>
#include <pcl/io/pcd_io.h>
#include <pcl/io/ply_io.h>
#include <pcl/point_types.h>

#include "benchmarks/benchmark.hpp"
#include "support/folder.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

int load_text_table(const std::string& file, pcl::PointCloud<pcl::PointXYZ>& cloud) {
  pcl::ASCIIReader reader;
  reader.setExtension(std::filesystem::path(file).extension());
  return reader.read(file, cloud) < 0 ? -1 : 0;
}

/// Both read every file from its name to a cloud of positions. Ours keeps normals and colours too.
void compare_readers(const std::string& name, const std::filesystem::path& path) {
  const Stage source = test::stage("dataset", {{"path", path}}).stage;
  std::vector<Sample> samples = source.list().samples;
  samples.resize(std::min<std::size_t>(samples.size(), 100));
  const auto ours = [&] {
    for (const Sample& sample : samples) source.load(sample);
  };
  const auto theirs = [&] {
    for (const Sample& sample : samples) {
      pcl::PointCloud<pcl::PointXYZ> cloud;
      const std::string& file = sample.locator;
      const int status = file.ends_with(".ply")   ? pcl::io::loadPLYFile(file, cloud)
                         : file.ends_with(".pcd") ? pcl::io::loadPCDFile(file, cloud)
                         : file.ends_with(".obj") ? pcl::io::loadOBJFile(file, cloud)
                                                  : load_text_table(file, cloud);
      if (status != 0) throw Error("PCL cannot read " + sample.locator);
    }
  };
  bench::compare("read " + name, ours, "PCL", theirs, samples.size());
}

void time_source(const std::string& name, const Harness& source, std::size_t step) {
  const std::vector<Sample> samples = source.stage.list().samples;
  const double seconds = bench::seconds([&] {
    for (std::size_t i = 0; i < samples.size(); i += step) source.stage.load(samples[i]);
  });
  const std::size_t loaded = (samples.size() + step - 1) / step;
  bench::report(name, seconds / static_cast<double>(loaded));
}

/// Writes one cloud in each format that the shared data lacks.
void time_other_formats(const Cloud& cloud) {
  const std::size_t count = cloud.points.size();
  std::string xyz, csv, obj, stl = "solid\n";
  Writer kitti;
  LocalFeatures table;
  for (const auto [x, y, z] : cloud.points) {
    const std::string line = fmt::format("{} {} {}\n", x, y, z);
    xyz += line, obj += "v " + line, csv += fmt::format("{},{},{}\n", x, y, z);
    kitti(x, y, z, 0.F);
    table.add({}, std::array{x, y, z});
  }
  for (std::size_t i = 0; i < count - count % 3; ++i) {
    const auto [x, y, z] = cloud.points[i];
    stl +=
        fmt::format("{}vertex {} {} {}\n{}", i % 3 == 0 ? "facet normal 0 0 1\nouter loop\n" : "",
                    x, y, z, i % 3 == 2 ? "endloop\nendfacet\n" : "");
  }
  const std::string ply = fmt::format(
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
      "property float z\nend_header\n{}",
      count, xyz);
  const test::Folder folder;
  for (const auto& [ending, bytes] :
       {std::pair{"xyz", xyz}, {"csv", csv}, {"obj", obj}, {"ply", ply}}) {
    compare_readers(fmt::format("text .{}, {} points", ending, count),
                    folder.write(fmt::format("a.{}", ending), bytes));
  }
  for (const auto& [ending, bytes] : {std::pair{"off", fmt::format("OFF\n{} 0 0\n{}", count, xyz)},
                                      {"stl", stl + "endsolid\n"},
                                      {"npy", table.exported().bytes},
                                      {"bin", kitti.bytes}}) {
    time_source(
        fmt::format("read .{}, {} points", ending, count),
        test::stage("dataset", {{"path", folder.write(fmt::format("a.{}", ending), bytes)}}), 1);
  }
}

const bench::Group reader_benchmarks("readers", [] {
  pcl::console::setVerbosityLevel(pcl::console::L_ERROR);  // It warns of each mesh's faces.
  const auto data = test::shared("data");
  compare_readers("ASCII PCD, objects", data / "washington-pcd");
  compare_readers("ASCII PCD, 397 points", data / "samples/bun0.pcd");
  compare_readers("binary PCD, objects", data / "tableware");
  compare_readers("compressed PCD, object", data / "samples/milk.pcd");
  compare_readers("compressed PCD, scenes", data / "scenes");
  compare_readers("binary PLY, shapes", data / "modelnet10/bed");
  compare_readers("binary PLY, meshes", data / "household-meshes");

  const test::Folder folder;
  pcl::PCLPointCloud2 scene;
  pcl::io::loadPCDFile(data / "scenes/learn0.pcd", scene);
  pcl::PCDWriter().writeBinary(folder / "binary.pcd", scene);
  pcl::PCDWriter().writeASCII(folder / "ascii.pcd", scene);
  compare_readers("binary PCD, scene", folder / "binary.pcd");
  compare_readers("ASCII PCD, scene", folder / "ascii.pcd");
  for (const char* file : {"samples/bun0.pcd", "scenes/learn0.pcd"})
    time_other_formats(test::load(data / file)[0].cloud());
  time_source("read depth crop", test::stage("dataset", {{"path", data / "washington-300"}}), 5);
  time_source("synthetic view", test::stage("synthetic"), 17);
});

}  // namespace
}  // namespace descry
