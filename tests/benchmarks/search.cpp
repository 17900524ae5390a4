// The SDK's neighbour search, and what is built directly on it, beside PCL. Times are for one
// cloud, and include building the tree.

#include <pcl/filters/uniform_sampling.h>
#include <pcl/search/kdtree.h>

#include <descry/neighbours.hpp>
#include <descry/pcl.hpp>

#include "benchmarks/benchmark.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

const bench::Group search_group("search", [] {
  const auto views = test::load(test::shared("data/washington-pcd"), 3);
  std::vector<PclCloud::Ptr> converted;
  converted.reserve(views.size());
  for (const auto& view : views) converted.push_back(to_pcl(view.cloud()));

  std::vector<Neighbour> found;
  pcl::Indices indices;
  std::vector<float> squares;
  const auto ours = [&](const auto& query) -> bench::Work {
    return [&views, query] {
      for (const auto& view : views) {
        const NeighbourSearch search(view.cloud().points);
        for (const Vec3 point : view.cloud().points) query(search, point);
      }
    };
  };
  const auto theirs = [&](const auto& query) -> bench::Work {
    return [&converted, query] {
      for (const PclCloud::Ptr& cloud : converted) {
        pcl::search::KdTree<pcl::PointXYZ> tree(false);
        tree.setInputCloud(cloud);
        for (const pcl::PointXYZ& point : *cloud) query(tree, point);
      }
    };
  };
  const auto their_nearest = [&](int count) {
    return theirs([&, count](auto& tree, auto point) {
      tree.nearestKSearch(point, count, indices, squares);
    });
  };
  for (const int millimetres : {3, 10}) {
    const float radius = 1e-3F * millimetres;
    bench::compare(
        "within " + std::to_string(millimetres) + " mm of every point",
        ours([&](auto& search, Vec3 point) { search.within(point, radius, found); }), "PCL KdTree",
        theirs([&](auto& tree, auto point) { tree.radiusSearch(point, radius, indices, squares); }),
        views.size());
  }
  for (const int count : {2, 10, 50}) {
    bench::compare(std::to_string(count) + " nearest to every point",
                   ours([&](auto& search, Vec3 point) { search.nearest(point, count, found); }),
                   "PCL KdTree", their_nearest(count), views.size());
  }
  bench::compare(
      "resolution",
      [&] {
        for (const auto& view : views) resolution(view.cloud());
      },
      "PCL KdTree", their_nearest(2), views.size());

  const Harness uniform = test::stage("uniform_keypoints", {{"radius", "8 mm"}});
  bench::compare(
      "uniform_keypoints",
      [&] {
        for (const auto& view : views) uniform.transform({view.value});
      },
      "PCL UniformSampling",
      [&] {
        for (const PclCloud::Ptr& cloud : converted) {
          pcl::UniformSampling<pcl::PointXYZ> sampling;
          sampling.setInputCloud(cloud);
          sampling.setRadiusSearch(0.008);
          PclCloud kept;
          sampling.filter(kept);
        }
      },
      views.size());
});

}  // namespace
}  // namespace descry
