#include <algorithm>
#include <mutex>
#include <numeric>

#include <descry/local_parameters.hpp>
#include <descry/parallel.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"
#include "local/aligned.hpp"
#include "local/fpfh_kernel.hpp"
#include "local/sites.hpp"

namespace descry {
namespace {

/// The simplified histogram (SPFH) of each point: the angles of its pairs with its neighbours.
///
/// A pair's angles are the same from both ends, so it is binned once and counted for both. Counts
/// are whole numbers, so the order in which threads add them does not matter. The very last bin is
/// not counted but deduced, which lets the usual 33 fit one vector of 32 bytes.
class SimplifiedHistograms {
 public:
  /// Only the histograms within `radius` of a site are complete.
  SimplifiedHistograms(const PointTree& tree, const Sites& sites, float radius, int bins)
      : pair_bins_(bins),
        width_(round_up(3 * bins - 1, tally_step)),
        stride_(round_up(width_ + 1, histogram_step)),
        votes_((pair_bins_.joint_bins() + 1) * width_),
        histograms_(tree.points().size * stride_),
        locks_(tree.points().size / slots_a_lock + 1) {
    for (std::size_t code = 0; code < pair_bins_.joint_bins(); ++code) {
      std::uint8_t* vote = &votes_[(code + 1) * width_];
      const std::size_t last = 2 * bins + code / bins / bins;
      vote[code % bins] = vote[bins + code / bins % bins] = 1;
      if (last < width_) vote[last] = 1;
    }
    const PointTree site_tree(sites.positions);
    const std::vector<PointTree::Group> groups = tree.groups();
    std::vector<std::uint8_t> is_wanted(groups.size());
    parallel_blocks(groups.size(), 32, [&](std::size_t begin, std::size_t end) {
      PointColumns near, near_sites;
      for (std::size_t i = begin; i < end; ++i) {
        const PointTree::Group& group = groups[i];
        site_tree.gather(group.box, radius * margin, near_sites);
        is_wanted[i] = near_sites.size > 0;
        // A group that no site reaches still holds the pairs with later points that one does.
        if (!is_wanted[i]) site_tree.gather(group.box, 2 * radius * margin, near_sites);
        if (near_sites.size == 0) continue;
        tree.gather(group.box, radius, near, group.begin);
        const std::size_t rows = std::min<std::size_t>(group.end - group.begin, near.size);
        if (!is_wanted[i])
          keep_covered(near, rows, near_sites, 0, near_sites.size, radius * margin);
        count_pairs(near, rows, radius);
      }
    });
    parallel_blocks(groups.size(), 1024, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        for (std::uint32_t slot = groups[i].begin; is_wanted[i] && slot < groups[i].end; ++slot)
          finish(slot);
      }
    });
  }

  void blend(Vec3 centre, const PointColumns& near, float radius, std::span<float> row) const {
    blend_histograms(centre, near, radius, histograms_.get(), stride_, row);
  }

 private:
  static constexpr std::size_t slots_a_lock = 1024, widest = 3 * FpfhParameters::most_bins;
  /// Keeps round-off from hiding a site.
  static constexpr float margin = 1.001F;

  static std::size_t round_up(std::size_t n, std::size_t step) {
    return (n + step - 1) / step * step;
  }

  /// Counts the pairs of the first `rows` points with the points after them.
  void count_pairs(const PointColumns& near, std::size_t rows, float radius) {
    PairCodes codes;
    alignas(64) std::uint8_t of_rows[PointTree::leaf_size * widest],
        of_columns[PairCodes::most_columns * widest];
    for (std::size_t first = 0; first < near.size; first += PairCodes::most_columns) {
      code_pairs(near, rows, first, radius, pair_bins_, static_cast<int>(width_), codes);
      tally_pairs(codes, votes_.get(), width_, of_rows, of_columns);
      add(of_rows, std::span(near.source).first(rows));
      add(of_columns, std::span(near.source).subspan(first, codes.columns));
    }
  }

  /// The slots ascend.
  void add(const std::uint8_t* tallies, std::span<const std::uint32_t> slots) {
    while (!slots.empty()) {
      const std::size_t lock = slots[0] / slots_a_lock;
      const std::size_t count =
          std::ranges::lower_bound(slots, (lock + 1) * slots_a_lock) - slots.begin();
      const std::scoped_lock hold(locks_[lock]);
      add_tallies(tallies, width_, slots.first(count), histograms_.get(), stride_);
      tallies += count * width_;
      slots = slots.subspan(count);
    }
  }

  /// Deduces the last bin, and turns counts into shares.
  void finish(std::uint32_t slot) {
    const int bins = pair_bins_.bins;
    const std::span histogram(&histograms_[slot * stride_], 3 * bins);
    const float pairs = std::reduce(histogram.begin(), histogram.begin() + bins);
    histogram.back() = pairs - std::reduce(histogram.end() - bins, histogram.end() - 1);
    const float share = 1 / std::max(pairs, 1.F);
    for (float& count : histogram) count *= share;
  }

  PairBins pair_bins_;
  std::size_t width_, stride_;
  /// For each code, a tally of that one pair.
  AlignedZeros<std::uint8_t> votes_;
  AlignedZeros<float> histograms_;
  std::vector<std::mutex> locks_;
};

struct Fpfh : FpfhParameters {
  static void declare(Declaration<Fpfh>& stage) {
    stage.descriptor("fpfh",
                     "Fast Point Feature Histogram (Rusu et al. 2009) at each keypoint, or else "
                     "at every point: three histograms of the angles between normals, each "
                     "summing to 100.");
    declare_parameters(stage);
  }

  LocalFeatures operator()(const Cloud& cloud, const Normals& normals,
                           const Keypoints* keypoints) const {
    const float reach = radius.metres();
    const Sites sites(cloud, keypoints, reach);
    const PointTree tree(cloud.points, normals.directions);
    const SimplifiedHistograms simplified(tree, sites, reach, bins);
    return sites.describe(tree, reach, 3 * bins,
                          [&](std::size_t site, const PointColumns& near, std::span<float> row) {
                            simplified.blend(sites.positions[site], near, reach, row);
                            for (int angle = 0; angle < 3; ++angle)
                              scale_to_sum(row.subspan(angle * bins, bins), 100);
                          });
  }
};

DESCRY_STAGE(Fpfh)

}  // namespace
}  // namespace descry
