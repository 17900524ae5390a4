#include <fmt/core.h>
#include <pcl/filters/extract_indices.h>
#include <pcl/segmentation/extract_clusters.h>
#include <pcl/segmentation/sac_segmentation.h>

#include "benchmarks/benchmark.hpp"
#include "plugins/pcl/global_peers.hpp"
#include "support/stages.hpp"
#include "support/table_scene.hpp"

namespace descry {
namespace {

/// The SAP paper's segmentation as PCL's tutorials write it, back to full resolution.
std::vector<pcl::Indices> pcl_tabletop(const PclCloud::Ptr& scene) {
  pcl::VoxelGrid<pcl::PointXYZ> grid;
  grid.setInputCloud(scene);
  grid.setLeafSize(0.0075F, 0.0075F, 0.0075F);
  auto rest = pcl::make_shared<PclCloud>();
  grid.filter(*rest);

  pcl::SACSegmentation<pcl::PointXYZ> ransac;
  ransac.setModelType(pcl::SACMODEL_PLANE);
  ransac.setMethodType(pcl::SAC_RANSAC);
  ransac.setMaxIterations(100);
  ransac.setDistanceThreshold(0.01);
  for (const std::size_t all = rest->size(); rest->size() > 0.3 * all;) {
    const auto inliers = pcl::make_shared<pcl::PointIndices>();
    pcl::ModelCoefficients plane;
    ransac.setInputCloud(rest);
    ransac.segment(*inliers, plane);
    if (inliers->indices.empty()) break;
    pcl::ExtractIndices<pcl::PointXYZ> extract;
    extract.setInputCloud(rest);
    extract.setIndices(inliers);
    extract.setNegative(true);
    rest = pcl::make_shared<PclCloud>();
    extract.filter(*rest);
  }

  pcl::EuclideanClusterExtraction<pcl::PointXYZ> clustering;
  clustering.setInputCloud(rest);
  clustering.setClusterTolerance(0.012);
  clustering.setMinClusterSize(51);
  std::vector<pcl::PointIndices> clusters;
  clustering.extract(clusters);

  pcl::search::KdTree<pcl::PointXYZ> tree(false);
  tree.setInputCloud(scene);
  std::vector<pcl::Indices> objects;
  std::vector<bool> taken(scene->size());
  pcl::Indices near;
  std::vector<float> distances;
  for (const pcl::PointIndices& cluster : clusters) {
    objects.emplace_back();
    for (const int voxel : cluster.indices) {
      tree.radiusSearch((*rest)[voxel], 0.0065, near, distances);
      for (const int i : near) {
        if (!taken[i]) taken[i] = true, objects.back().push_back(i);
      }
    }
  }
  return objects;
}

void table_scenes() {
  const Harness tabletop = test::stage("tabletop");
  const auto measure = [&](const std::string& name,
                           const std::vector<test::LabelledScene>& scenes) {
    test::SceneScore ours, theirs;
    std::vector<Value> clouds;
    std::vector<PclCloud::Ptr> pcl_clouds;
    for (const test::LabelledScene& scene : scenes) {
      clouds.push_back(Value::of(scene.cloud));
      pcl_clouds.push_back(to_pcl(scene.cloud));
      std::vector<Cloud> parts, their_parts;
      for (const auto& child : tabletop.split<Cloud>(clouds.back())) parts.push_back(child.value);
      for (const pcl::Indices& part : pcl_tabletop(pcl_clouds.back())) {
        their_parts.push_back(
            scene.cloud.subset(std::vector<std::uint32_t>(part.begin(), part.end())));
      }
      ours.add(scene, parts), theirs.add(scene, their_parts);
    }
    bench::compare(
        "tabletop, " + name,
        [&] {
          for (const Value& cloud : clouds) tabletop.split_values({cloud});
        },
        "PCL chain", [&] { std::ranges::for_each(pcl_clouds, pcl_tabletop); }, scenes.size());
    fmt::print("  of {} objects it finds {} and {} false ones; the PCL chain {} and {}\n",
               ours.objects, ours.found, ours.spurious, theirs.found, theirs.spurious);
  };
  std::vector<test::LabelledScene> real, crowded(20);
  for (const auto& file : std::filesystem::directory_iterator(test::shared("data/scenes")))
    real.push_back(test::read_labelled_scene(file));
  measure("real scenes", real);
  for (int i = 0; i < 20; ++i) crowded[i] = test::table_scene(1000 + i, {8 + i % 8, true});
  measure("synthetic crowded scenes", crowded);

  for (const double zoom : {2.0, 6.7}) {
    const Value scene = Value::of(test::table_scene(1000, {12, true, zoom}).cloud);
    bench::report(fmt::format("tabletop, {} points", scene.as<Cloud>().points.size()),
                  bench::seconds([&] { tabletop.split_values({scene}); }));
  }
}

const bench::Group scene_group("scenes", table_scenes);

}  // namespace
}  // namespace descry
