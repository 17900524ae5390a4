// Filters, aligners and global descriptors beside PCL, on small, usual and large clouds.

#include <fmt/core.h>
#include <pcl/common/centroid.h>
#include <pcl/common/pca.h>
#include <pcl/common/transforms.h>
#include <pcl/features/gfpfh.h>
#include <pcl/filters/crop_box.h>
#include <pcl/filters/random_sample.h>

#include "benchmarks/benchmark.hpp"
#include "plugins/pcl/global_peers.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

struct PreparedCloud {
  Value cloud, normals;
  double resolution;
  PclCloud::Ptr pcl_cloud;
  PclNormals::Ptr pcl_normals;
};
using Prepared = const PreparedCloud&;
using CloudWork = std::function<void(Prepared)>;

class Clouds {
 public:
  Clouds(const std::string& path, std::size_t step) {
    std::size_t points = 0;
    for (const auto& sample : test::load(test::shared(path), step)) {
      Cloud kept = test::stage("drop_strays").run<Cloud>(sample.value);
      kept.normals.clear(), kept.colours.clear();  // The peer's points have neither.
      const Value cloud = Value::of(std::move(kept));
      const Value normals = test::stage("normals").transform({cloud});
      clouds_.push_back({cloud, normals, resolution(cloud.as<Cloud>()), to_pcl(cloud.as<Cloud>()),
                         to_pcl(normals.as<Normals>())});
      points += cloud.as<Cloud>().points.size();
    }
    size_ = fmt::format(", {} points", points / clouds_.size());
  }

  void compare(const std::string& name, const CloudWork& ours, const CloudWork& theirs,
               const std::string& peer = "PCL") const {
    bench::compare(
        name + size_, [&] { std::ranges::for_each(clouds_, ours); }, peer,
        [&] { std::ranges::for_each(clouds_, theirs); }, clouds_.size());
  }
  const PreparedCloud& front() const { return clouds_.front(); }

 private:
  std::vector<PreparedCloud> clouds_;
  std::string size_;
};

CloudWork stage_work(const std::string& name, const Harness::Parameters& parameters = {}) {
  return [stage = test::stage(name, parameters)](Prepared each) mutable {
    const StageType& type = stage.stage.type();
    stage.resolution = each.resolution;
    std::vector inputs{each.cloud, each.normals};
    inputs.resize(type.inputs.size());
    type.shape == Shape::splitter ? void(stage.split_values(inputs))
                                  : void(stage.transform(inputs));
  };
}

void pcl_filter(Prepared each, pcl::Filter<pcl::PointXYZ>& filter) {
  filter.setInputCloud(each.pcl_cloud);
  PclCloud kept;
  filter.filter(kept);
}

void pcl_turn_about_centre(Prepared each) {
  Eigen::Vector4f centre;
  pcl::compute3DCentroid(*each.pcl_cloud, centre);
  const Eigen::Translation3f to_centre(centre.head<3>());
  PclCloud turned;
  pcl::transformPointCloud(
      *each.pcl_cloud, turned,
      to_centre * Eigen::AngleAxisf(0.5F, Eigen::Vector3f::UnitX()) * to_centre.inverse());
}

void compare_filters(const Clouds& clouds) {
  clouds.compare("voxel_grid", stage_work("voxel_grid"),
                 [](Prepared each) { test::pcl_voxel_grid(each.pcl_cloud, 0.0075F); });
  clouds.compare("statistical_outliers", stage_work("statistical_outliers"),
                 [](Prepared each) { test::pcl_statistical_outliers(each.pcl_cloud); });
  clouds.compare("crop", stage_work("crop", {{"x", "[-10, 0]"}}), [](Prepared each) {
    pcl::CropBox<pcl::PointXYZ> box;
    box.setMin({-10, -10, -10, 1});
    box.setMax({0, 10, 10, 1});
    pcl_filter(each, box);
  });
  clouds.compare("subsample", stage_work("subsample", {{"fraction", "0.5"}}), [](Prepared each) {
    pcl::RandomSample<pcl::PointXYZ> sampler;
    sampler.setSample(each.pcl_cloud->size() / 2);
    pcl_filter(each, sampler);
  });
  clouds.compare("roll", stage_work("roll"), pcl_turn_about_centre);
  clouds.compare("tilt", stage_work("tilt", {{"angle", "30"}, {"thin", "false"}}),
                 pcl_turn_about_centre);
  clouds.compare("pca_align", stage_work("pca_align"), [](Prepared each) {
    pcl::PCA<pcl::PointXYZ> pca(true);
    pca.setInputCloud(each.pcl_cloud);
    PclCloud projected;
    pca.project(*each.pcl_cloud, projected);
  });
}

void compare_global_descriptors(const Clouds& clouds) {
  for (const auto& [name, scale] : {std::pair{"roll_align", "extent"}, {"pca_align", "pca"}}) {
    const Harness aligner = test::stage(name), sap = test::stage("sap", {{"scale", scale}});
    const CloudWork normals = stage_work("pcl.normals"), vfh = stage_work("pcl.vfh");
    clouds.compare(
        fmt::format("{} + SAP-7-7-2", name),
        [&](Prepared each) { sap.transform({aligner.transform({each.cloud})}); },
        [&](Prepared each) { normals(each), vfh(each); }, "PCL normals + VFH");
  }
  clouds.compare("vfh", stage_work("vfh"), stage_work("pcl.vfh"));
  clouds.compare("esf", stage_work("esf"), [](Prepared each) { test::pcl_esf(each.pcl_cloud); });
  clouds.compare("grsd", stage_work("grsd"), [](Prepared each) {
    test::pcl_grsd(each.pcl_cloud, each.pcl_normals, 12 * each.resolution, 15 * each.resolution);
  });
}

/// PCL is handed each point's word, which ours must find, and gets voxels of the same size.
void compare_gfpfh(Prepared view) {
  const Value features = test::stage("fpfh").transform({view.cloud, view.normals});
  Harness ours = test::stage("gfpfh");
  ours.fit_values({features}, {0});
  const auto labelled = pcl::make_shared<pcl::PointCloud<pcl::PointXYZL>>();
  for (const pcl::PointXYZ& point : *view.pcl_cloud)
    labelled->emplace_back(point.x, point.y, point.z, 1 + labelled->size() % 5);
  const auto [low, high] = bounds(view.cloud.as<Cloud>().points);
  const auto theirs = [&, extent = high - low] {
    pcl::GFPFHEstimation<pcl::PointXYZL, pcl::PointXYZL, pcl::GFPFHSignature16> estimator;
    estimator.setInputCloud(labelled);
    estimator.setInputLabels(labelled);
    estimator.setOctreeLeafSize(std::max({extent.x, extent.y, extent.z}) / 16);
    pcl::PointCloud<pcl::GFPFHSignature16> result;
    estimator.compute(result);
  };
  bench::compare(
      "gfpfh, one view", [&] { ours.transform({features}); }, "PCL", theirs);
}

std::array<Clouds, 3> clouds_of_each_size() {
  return {Clouds("data/modelnet10", 500), Clouds("data/washington-pcd", 2),
          Clouds("data/scenes/learn0.pcd", 1)};
}

const bench::Group filter_group("filters", [] {
  std::ranges::for_each(clouds_of_each_size(), compare_filters);
});

const bench::Group global_group("global", [] {
  const auto sizes = clouds_of_each_size();
  std::ranges::for_each(sizes, compare_global_descriptors);
  compare_gfpfh(sizes[1].front());
});

}  // namespace
}  // namespace descry
