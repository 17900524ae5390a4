#include <descry/instruction_set.hpp>
#include <descry/voxels.hpp>

#include "plugins/pcl/global_peers.hpp"
#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/surfaces.hpp"

namespace descry {
namespace {

/// Views of the built-in objects, less the points that have no normal, which PCL would miscount.
const std::vector<std::pair<Cloud, Normals>>& views_with_normals() {
  static const auto views = [] {
    std::vector<std::pair<Cloud, Normals>> result;
    for (const auto& view : test::load(test::stage("synthetic", {{"objects", "1"}}), 73)) {
      const auto normals = test::stage("normals").run<Normals>(view.cloud());
      auto& [cloud, kept] = result.emplace_back(Cloud{.viewpoint = Vec3{}}, Normals{});
      for (std::size_t i = 0; i < normals.directions.size(); ++i) {
        if (!normals.defined(i)) continue;
        cloud.points.push_back(view.cloud().points[i]);
        kept.directions.push_back(normals.directions[i]);
        kept.curvatures.push_back(normals.curvatures[i]);
      }
    }
    return result;
  }();
  return views;
}

TEST_CASE("voxel_grid and statistical_outliers keep what PCL keeps") {
  for (const auto& [cloud, normals] : views_with_normals()) {
    const auto voxels = test::stage("voxel_grid").run<Cloud>(cloud).points;
    const auto their_voxels = cloud_from_pcl(*test::pcl_voxel_grid(to_pcl(cloud), 0.0075F)).points;
    CHECK(voxels.size() == their_voxels.size());
    CHECK(norm(centroid(voxels) - centroid(their_voxels)) < 1e-6);
    CHECK((test::stage("statistical_outliers").run<Cloud>(cloud).points ==
           cloud_from_pcl(test::pcl_statistical_outliers(to_pcl(cloud))).points));
  }
}

TEST_CASE("statistical_outliers agrees with PCL on every instruction set") {
  Cloud cloud = test::random_sphere(1500, 0.1F);
  for (const Vec3 stray : test::random_sphere(40, 0.13F, 1).points) cloud.points.push_back(stray);
  const Cloud theirs = cloud_from_pcl(test::pcl_statistical_outliers(to_pcl(cloud)));
  std::vector<std::string> sets = instruction_sets();
  std::ranges::reverse(sets);  // The best last, so that it stays.
  for (const std::string& set : sets) {
    use_instruction_set(set);
    CHECK((test::stage("statistical_outliers").run<Cloud>(cloud).points == theirs.points));
    CHECK(test::stage("voxel_grid").run<Cloud>(cloud).points.size() ==
          test::pcl_voxel_grid(to_pcl(cloud), 0.0075F)->size());
  }
}

TEST_CASE("GRSD agrees with PCL's on a sorted tree") {
  const Harness grsd =
      test::stage("grsd", {{"voxel", "15 mm"}, {"radius", "2 cm"}, {"plane_radius", "0.2"}});
  for (const auto& [view, view_normals] : views_with_normals()) {
    // Two points are equally near their mean, so round-off would choose between them.
    const std::vector<std::uint32_t> voxels = Voxels(view.points, 0.015F).of_points();
    std::vector<int> sizes(voxels.size());
    for (const std::uint32_t voxel : voxels) ++sizes[voxel];
    Cloud cloud;
    Normals normals;
    for (std::size_t i = 0; i < voxels.size(); ++i) {
      if (sizes[voxels[i]] == 2) continue;
      cloud.points.push_back(view.points[i]);
      normals.directions.push_back(view_normals.directions[i]);
      normals.curvatures.push_back(0);
    }
    CHECK(test::relative_error(grsd.run<Vector>(cloud, normals).values,
                               test::pcl_grsd(to_pcl(cloud), to_pcl(normals), 0.015F, 0.02F)) <
          0.01);
  }
}

TEST_CASE("ESF agrees with PCL's, up to the triangles drawn") {
  for (const auto& [cloud, normals] : views_with_normals()) {
    const auto ours = test::stage("esf").run<Vector>(cloud).values;
    const auto theirs = test::pcl_esf(to_pcl(cloud));
    // Running sums, which a slightly different largest triangle hardly moves.
    double lead = 0, widest = 0;
    for (std::size_t i = 0; i < theirs.size(); ++i) {
      lead += ours.at(i) - theirs[i];
      widest = std::max(widest, std::abs(lead));
    }
    CHECK(widest < 0.025);
  }
}

TEST_CASE("VFH measures the same angles as PCL's") {
  for (const auto& [cloud, normals] : views_with_normals()) {
    const auto ours = test::stage("vfh").run<Vector>(cloud, normals).values;
    const auto theirs = test::stage("pcl.vfh").run<Vector>(cloud, normals).values;
    CHECK(test::relative_error(ours, std::span(theirs).first(45)) < 0.01);
    // PCL bins two cosines as if they ran from -pi to pi.
    const auto mean = [](const std::vector<float>& vfh, int block, double reach) {
      double sum = 0;
      for (int i = 0; i < 45; ++i) sum += vfh[45 * block + i] / 100 * reach * (i - 22) / 22.5;
      return sum;
    };
    for (const int block : {1, 2}) {
      CHECK(mean(ours, block, 1) == Approx(mean(theirs, block, std::numbers::pi)).margin(0.02));
    }
  }
}

TEST_CASE("PCL's global descriptors tell objects apart, and survive degenerate clouds") {
  const std::string name = GENERATE("pcl.vfh", "pcl.cvfh", "pcl.our_cvfh", "pcl.gasd");
  CAPTURE(name);
  Harness stage = test::stage(name);
  stage.resolution = 0.0015;
  const auto describe = [&](const Cloud& cloud, const Normals& normals) {
    return name == "pcl.gasd" ? stage.run<Vector>(cloud) : stage.run<Vector>(cloud, normals);
  };
  const auto &a = views_with_normals()[0], &b = views_with_normals()[1];
  const std::vector<float> first = describe(a.first, a.second).values;
  CHECK(describe(a.first, a.second).values == first);
  CHECK(test::relative_error(describe(b.first, b.second).values, first) > 0.1);
  for (const Cloud& cloud : test::degenerate_clouds()) {
    const std::size_t count = cloud.points.size();
    try {
      const Vector vector =
          describe(cloud, {std::vector(count, Vec3{0, 0, 1}), std::vector<float>(count)});
      CHECK(vector.values.size() == first.size());
    } catch (const Error& refusal) {
      CHECK_THAT(refusal.what(), mentions("point"));
    }
  }
}

}  // namespace
}  // namespace descry
