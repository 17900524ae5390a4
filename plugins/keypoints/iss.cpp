#include <algorithm>

#include <descry/local_parameters.hpp>
#include <descry/local_shape.hpp>
#include <descry/neighbours.hpp>
#include <descry/parallel.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Iss : IssParameters {
  static void declare(Declaration<Iss>& stage) {
    stage.keypoints("iss",
                    "Intrinsic Shape Signatures (Zhong 2009): the points around which the cloud is "
                    "thickest. A plane or a line has none.");
    declare_parameters(stage);
  }

  Keypoints operator()(const Cloud& cloud) const {
    check_radius(cloud, radius.metres());
    const PointTree tree(cloud.points);
    const std::vector<LocalShape> shapes = local_shapes(tree, radius.metres(), ScatterAbout::point);
    std::vector<float> saliencies(shapes.size());
    std::ranges::transform(shapes, saliencies.begin(), [&](auto& each) { return saliency(each); });

    const std::vector<PointTree::Group> groups = tree.groups();
    std::vector<std::uint8_t> is_keypoint(shapes.size());
    parallel_blocks(groups.size(), 256, [&](std::size_t begin, std::size_t end) {
      PointColumns near;
      for (std::size_t i = begin; i < end; ++i) {
        mark_maxima(tree, groups[i], saliencies, near, is_keypoint);
      }
    });
    Keypoints keypoints;
    for (std::uint32_t i = 0; i < is_keypoint.size(); ++i) {
      if (is_keypoint[i]) keypoints.indices.push_back(i);
    }
    return keypoints;
  }

  /// Zero for a point that is no candidate.
  float saliency(const LocalShape& shape) const {
    constexpr float round_off = 1e-6F;
    const bool is_candidate = (shape.neighbours >= static_cast<std::uint32_t>(min_neighbours)) &
                              (shape.l2 < ratio_21 * shape.l1) & (shape.l3 < ratio_32 * shape.l2) &
                              (shape.l3 > round_off * shape.l1);
    return is_candidate ? shape.l3 : 0;
  }

  /// The strongest candidate left in a group rules out most of the others, so few need a search.
  void mark_maxima(const PointTree& tree, const PointTree::Group& group,
                   std::span<const float> saliencies, PointColumns& near,
                   std::span<std::uint8_t> is_keypoint) const {
    const PointColumns& points = tree.points();
    const float reach = non_max_radius.metres();
    const std::size_t size = group.end - group.begin;
    float left[PointTree::leaf_size];
    std::copy_n(&saliencies[group.begin], size, left);
    while (true) {
      const std::size_t best = std::max_element(left, left + size) - left;
      const float strength = std::exchange(left[best], 0);
      if (strength == 0) return;
      const Vec3 centre = points.point(group.begin + best);
      for (std::size_t i = 0; i < size; ++i) {
        const Vec3 offset = points.point(group.begin + i) - centre;
        left[i] = ((dot(offset, offset) < reach * reach) & (left[i] < strength)) ? 0 : left[i];
      }
      tree.gather(Box::at(centre), reach, near);
      const auto is_stronger = [&](std::uint32_t slot) { return saliencies[slot] > strength; };
      is_keypoint[points.source[group.begin + best]] =
          near.size >= static_cast<std::size_t>(min_neighbours) &&
          std::ranges::none_of(std::span(near.source).first(near.size), is_stronger);
    }
  }
};

DESCRY_STAGE(Iss)

}  // namespace
}  // namespace descry
