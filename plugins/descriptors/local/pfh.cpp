#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <numeric>

#include <descry/local_parameters.hpp>
#include <descry/parallel.hpp>
#include <descry/plugin.hpp>

#include "local/aligned.hpp"
#include "local/pfh_kernel.hpp"
#include "local/sites.hpp"

namespace descry {
namespace {

/// Counts, for each site, the pairs of points within its radius by their joint bin.
///
/// Neighbourhoods overlap, so it goes through the pairs and not through the sites: a pair is binned
/// once, and one vector addition counts it for a batch of sites. Counts are whole numbers, so the
/// order in which threads add them does not matter.
class PairCounts {
 public:
  PairCounts(const PointTree& tree, const Sites& sites, float radius, int bins)
      : tree_(tree),
        site_tree_(sites.positions),
        radius_(radius),
        pair_bins_(bins),
        batch_counters_((pair_bins_.joint_bins() + 1) * unit),
        totals_(sites.positions.size() * pair_bins_.joint_bins()) {
    const std::vector<PointTree::Group> groups = tree.groups();
    parallel_blocks(groups.size(), 32, [&](std::size_t begin, std::size_t end) {
      Scratch scratch{.counters = AlignedZeros<std::uint16_t>(batches * batch_counters_)};
      for (std::size_t i = begin; i < end; ++i) {
        site_tree_.gather(groups[i].box, radius * 1.0001F, scratch.sites);
        for (std::size_t first = 0; first < scratch.sites.size; first += batches * site_batch) {
          count(groups[i], first, std::min(scratch.sites.size, first + batches * site_batch),
                scratch);
        }
      }
    });
  }

  std::span<const std::uint64_t> of(std::size_t site) const {
    return std::span(totals_).subspan(site * pair_bins_.joint_bins(), pair_bins_.joint_bins());
  }

 private:
  static constexpr std::size_t batches = 8, unit = counter_copies * site_batch;
  /// After this many columns a 16-bit counter could be full.
  static constexpr std::size_t columns_a_round = 64 * PairCodes::most_columns;

  struct Scratch {
    PointColumns sites, points;
    AlignedZeros<std::uint16_t> counters;
  };

  /// Counts the pairs whose earlier point is in the group, for some of the sites near it.
  void count(const PointTree::Group& group, std::size_t first, std::size_t end, Scratch& scratch) {
    PointColumns& points = scratch.points;
    tree_.gather(group.box, 2.001F * radius_, points, group.begin);
    keep_covered(points, 0, scratch.sites, first, end, radius_);
    const auto slots = std::span(points.source).first(points.size);
    const std::size_t rows = std::ranges::lower_bound(slots, group.end) - slots.begin();
    PairCodes codes;
    for (std::size_t column = 0; rows > 0 && column < points.size;) {
      code_pairs(points, rows, column, 2.001F * radius_, pair_bins_, unit, codes);
      column += codes.columns;
      std::uint16_t* counters = scratch.counters.get();
      for (std::size_t site = first; site < end; site += site_batch, counters += batch_counters_) {
        count_covered_pairs(codes, points, scratch.sites, site, radius_, counters);
        if (column % columns_a_round != 0 && column < points.size) continue;
        move_to_totals(
            counters,
            std::span(scratch.sites.source).subspan(site, std::min(site_batch, end - site)));
      }
    }
  }

  void move_to_totals(std::uint16_t* counters, std::span<const std::uint32_t> site_slots) {
    const std::size_t joint_bins = pair_bins_.joint_bins();
    std::vector<std::array<std::uint32_t, site_batch>> sums(joint_bins);
    for (std::size_t bin = 0; bin < joint_bins; ++bin) {
      const std::uint16_t* copy = counters + (bin + 1) * unit;
      for (std::size_t k = 0; k < counter_copies; ++k, copy += site_batch) {
        for (std::size_t i = 0; i < site_batch; ++i) sums[bin][i] += copy[i];
      }
    }
    std::fill_n(counters, batch_counters_, 0);
    for (std::size_t i = 0; i < site_slots.size(); ++i) {
      const std::size_t site = site_tree_.points().source[site_slots[i]];
      const std::scoped_lock hold(locks_[site % locks_.size()]);
      for (std::size_t bin = 0; bin < joint_bins; ++bin)
        totals_[site * joint_bins + bin] += sums[bin][i];
    }
  }

  const PointTree& tree_;
  PointTree site_tree_;
  float radius_;
  PairBins pair_bins_;
  std::size_t batch_counters_;
  std::vector<std::uint64_t> totals_;
  std::array<std::mutex, 256> locks_;
};

/// What adding `step` to a float `count` times gives. Between two powers of two, every addition
/// but the first rounds alike, so those are taken together.
float added_up(float step, std::uint64_t count) {
  float sum = 0;
  while (count > 0) {
    for (int i = 0; i < 3 && count > 0; ++i, --count) sum += step;
    const double gain = (sum + step) - sum;
    const double power = 2 * std::bit_cast<float>(std::bit_cast<std::uint32_t>(sum) & 0x7f800000);
    const auto alike = std::min(count, static_cast<std::uint64_t>((power - sum) / gain));
    sum = static_cast<float>(sum + gain * static_cast<double>(alike));
    count -= alike;
  }
  return sum;
}

struct Pfh : PfhParameters {
  static void declare(Declaration<Pfh>& stage) {
    stage.descriptor("pfh",
                     "Point Feature Histogram (Rusu et al. 2008) at each keypoint, or else at "
                     "every point: a joint histogram of three angles over all pairs of neighbours, "
                     "summing to 100. Its time grows with the fourth power of the radius.");
    declare_parameters(stage);
  }

  LocalFeatures operator()(const Cloud& cloud, const Normals& normals,
                           const Keypoints* keypoints) const {
    const Sites sites(cloud, keypoints, radius.metres());
    const PointTree tree(cloud.points, normals.directions);
    const PairCounts counts(tree, sites, radius.metres(), bins);
    Matrix rows(sites.positions.size(), bins * bins * bins);
    parallel_blocks(rows.rows, 1024, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) write_shares(counts.of(i), rows.row(i));
    });
    return sites.features(std::move(rows));
  }

  void write_shares(std::span<const std::uint64_t> counts, std::span<float> row) const {
    // Past this, PCL's rounding grows from a blemish to a gross error.
    constexpr std::uint64_t most_pairs_to_round = 1 << 22;
    const std::uint64_t pairs = std::reduce(counts.begin(), counts.end());
    const float step = 100.F / static_cast<float>(std::max<std::uint64_t>(pairs, 1));
    std::ranges::transform(counts, row.begin(), [&](std::uint64_t count) {
      return round_as_pcl && pairs <= most_pairs_to_round ? added_up(step, count)
                                                          : step * static_cast<float>(count);
    });
  }
};

DESCRY_STAGE(Pfh)

}  // namespace
}  // namespace descry
