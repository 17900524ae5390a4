#if __has_include(<pcl/io/pcd_io.h>)

#include <fmt/core.h>
#include <pcl/console/print.h>
#include <pcl/io/pcd_io.h>
#include <pcl/io/ply_io.h>
#include <pcl/point_types.h>

#include "benchmark.hpp"
#include "support/folder.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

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
      const int status = sample.locator.ends_with(".ply")
                             ? pcl::io::loadPLYFile(sample.locator, cloud)
                             : pcl::io::loadPCDFile(sample.locator, cloud);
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
  std::string table = "x,y,z\n";
  const auto points = test::load(data / "scenes/learn0.pcd");
  for (const auto [x, y, z] : points[0].cloud().points) table += fmt::format("{},{},{}\n", x, y, z);
  time_source("read CSV, scene", test::stage("dataset", {{"path", folder.write("a.csv", table)}}),
              1);
  time_source("read depth crop", test::stage("dataset", {{"path", data / "washington-300"}}), 5);
});

const bench::Group mesh_benchmarks("meshes", [] {
  time_source("synthetic view", test::stage("synthetic"), 17);
  const Value mesh =
      test::load(test::shared("data/household-meshes/bottle/bleach_cleanser.ply"))[0].value;
  const Harness sampler = test::stage("sample_surface"), renderer = test::stage("render_views");
  bench::report("sample_surface", bench::seconds([&] { sampler.transform({mesh}); }));
  bench::report("render_views, 38 views", bench::seconds([&] { renderer.split_values({mesh}); }));
});

}  // namespace
}  // namespace descry

#endif
