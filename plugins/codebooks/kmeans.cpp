#include "kmeans.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include <descry/parallel.hpp>

namespace descry {
namespace {

constexpr std::size_t rows_per_task = 96;

struct Partition {
  std::size_t count = 0;
  std::vector<std::uint32_t> cluster;
};

struct Seeding : Partition {
  /// Each row's squared distance from its cluster's seed.
  std::vector<float> distance;

  void add(Rows rows, Rows seeds, std::size_t columns) {
    const PackedRows packed(seeds, columns);
    const std::vector<float> ones(seeds.size(), 1);
    parallel_blocks(rows.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
      const Matrix distances = squared_distances(rows.subspan(begin, end - begin), packed);
      for (std::size_t i = begin; i < end; ++i) {
        const std::span<const float> row = distances.row(i - begin);
        const std::size_t nearest = least_weighted(row, ones.data());
        if (row[nearest] >= distance[i]) continue;
        cluster[i] = count + nearest;
        // Round-off must not leave a seed, or its duplicate, a chance of being drawn again.
        const bool is_seed = std::equal(rows[i], rows[i] + columns, seeds[nearest]);
        distance[i] = is_seed ? 0 : row[nearest];
      }
    });
    count += seeds.size();
  }
};

/// k-means++, many seeds to a pass over the rows: candidates are drawn by their old distances, and
/// each is kept with the share of that distance which the seeds kept before it leave.
Seeding seed_clusters(Rows rows, std::size_t columns, std::size_t count, Random& random) {
  Seeding seeding{{0, std::vector<std::uint32_t>(rows.size())},
                  std::vector(rows.size(), std::numeric_limits<float>::infinity())};
  seeding.add(rows, rows.first(1), columns);
  std::vector<double> cumulative(rows.size());
  while (seeding.count < count) {
    std::inclusive_scan(seeding.distance.begin(), seeding.distance.end(), cumulative.begin(),
                        std::plus<double>(), 0.0);
    if (!(cumulative.back() > 0) || std::isinf(cumulative.back())) break;
    const std::size_t wanted =
        std::min(count - seeding.count, std::clamp<std::size_t>(seeding.count / 32 * 32, 16, 128));
    std::vector<const float*> candidates, seeds;
    std::vector<float> bars;
    while (candidates.size() < 2 * wanted + 16) {
      const double drawn = random.uniform() * cumulative.back();
      const auto i = std::ranges::upper_bound(cumulative, drawn) - cumulative.begin();
      candidates.push_back(rows[i]);
      bars.push_back(static_cast<float>(random.uniform()) * seeding.distance[i]);
    }
    const Matrix between = squared_distances(candidates, PackedRows(candidates, columns));
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < candidates.size() && kept.size() < wanted; ++i) {
      const auto is_clear = [&](std::size_t j) { return between.row(i)[j] > bars[i]; };
      if (!std::ranges::all_of(kept, is_clear)) continue;
      kept.push_back(i);
      seeds.push_back(candidates[i]);
    }
    seeding.add(rows, seeds, columns);
  }
  return seeding;
}

/// Hartigan's method: a row moves if that lowers the inertia once both centres have followed. It
/// needs several times fewer passes than Lloyd's, and escapes many of its minima.
class Clusters {
 public:
  Clusters(Rows rows, std::size_t columns, const Partition& start)
      : rows_(rows),
        cluster_(start.cluster),
        sizes_(start.count),
        sums_(start.count * columns),
        is_stale_(start.count, true),
        joining_(start.count),
        centres_(start.count, columns),
        packed_(centres_) {
    for (std::size_t i = 0; i < rows.size(); ++i) add(i, 1);
    refresh();
  }

  /// Offers each row a move, and gives the share of the inertia that this saved.
  double improve() {
    // Rows of one batch see the same centres, so that the kernel and idle cores can be used.
    const std::size_t batch = (rows_.size() / (16 * rows_per_task) + 1) * rows_per_task;
    double saved = 0, inertia = 0;
    for (std::size_t first = 0; first < rows_.size(); first += batch) {
      std::vector<Offer> offers(std::min(batch, rows_.size() - first));
      parallel_blocks(offers.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
        Matrix distances = squared_distances(rows_.subspan(first + begin, end - begin), packed_);
        for (std::size_t i = begin; i < end; ++i) {
          offers[i] = best_offer(cluster_[first + i], distances.row(i - begin));
        }
      });
      for (std::size_t i = first; const Offer& offer : offers) {
        inertia += offer.distance;
        if (offer.saving > 0 && sizes_[cluster_[i]] > 1) {
          saved += offer.saving;
          add(i, -1);
          cluster_[i] = offer.cluster;
          add(i, 1);
        }
        ++i;
      }
      refresh();
    }
    return inertia > 0 ? saved / inertia : 0;
  }

  /// Joins clusters to their neighbours where that adds least inertia, until `count` are left. That
  /// must be at least half of them.
  Partition merged(std::size_t count) const {
    std::vector<std::tuple<float, std::size_t, std::size_t>> joins(sizes_.size());
    const std::vector<const float*> centres = rows_of(centres_);
    parallel_blocks(centres.size(), rows_per_task, [&](std::size_t begin, std::size_t end) {
      Matrix distances = squared_distances(Rows(centres).subspan(begin, end - begin), packed_);
      std::vector<float> weights(sizes_.size());
      for (std::size_t a = begin; a < end; ++a) {
        const auto size = static_cast<float>(std::max(sizes_[a], 1));
        for (std::size_t b = 0; b < weights.size(); ++b) {
          weights[b] = size * sizes_[b] / (size + sizes_[b]);
        }
        const std::span<float> row = distances.row(a - begin);
        row[a] = std::numeric_limits<float>::infinity();
        const std::size_t b = least_weighted(row, weights.data());
        joins[a] = {row[b] * weights[b], a, b};
      }
    });
    std::ranges::sort(joins);
    std::vector<std::uint32_t> owner(sizes_.size());
    std::iota(owner.begin(), owner.end(), 0);
    Partition result{sizes_.size(), cluster_};
    for (const auto& [cost, a, b] : joins) {
      const std::uint32_t from = owner[a], to = owner[b];
      if (result.count == count || from == to) continue;
      std::ranges::replace(owner, from, to);
      std::ranges::replace(owner, --result.count, from);  // Keeps the numbers without a gap.
    }
    for (std::uint32_t& cluster : result.cluster) cluster = owner[cluster];
    return result;
  }

  const Matrix& centres() const { return centres_; }

 private:
  struct Offer {
    std::size_t cluster = 0;
    float saving = 0, distance = 0;
  };

  Offer best_offer(std::size_t own, std::span<float> distances) const {
    const float distance = std::exchange(distances[own], std::numeric_limits<float>::infinity());
    const auto size = static_cast<float>(std::max(sizes_[own], 2));
    const std::size_t other = least_weighted(distances, joining_.data());
    return {other, distance * size / (size - 1) - distances[other] * joining_[other], distance};
  }

  void add(std::size_t row, int sign) {
    const std::size_t cluster = cluster_[row], columns = centres_.columns;
    const float* values = rows_[row];
    double* sum = &sums_[cluster * columns];
    for (std::size_t k = 0; k < columns; ++k) sum[k] += static_cast<float>(sign) * values[k];
    sizes_[cluster] += sign;
    is_stale_[cluster] = true;
  }

  void refresh() {
    for (std::size_t c = 0; c < sizes_.size(); ++c) {
      if (!is_stale_[c]) continue;
      is_stale_[c] = false;
      const double size = std::max(sizes_[c], 1), share = 1 / size;
      const std::span<float> centre = centres_.row(c);
      const double* sum = &sums_[c * centre.size()];
      for (std::size_t k = 0; k < centre.size(); ++k) centre[k] = sum[k] * share;
      packed_.set(c, centre.data());
      joining_[c] = size / (size + 1);
    }
  }

  Rows rows_;
  std::vector<std::uint32_t> cluster_;
  std::vector<int> sizes_;
  std::vector<double> sums_;
  std::vector<bool> is_stale_;
  /// The share of its squared distance that a row adds to the inertia by joining each cluster.
  std::vector<float> joining_;
  Matrix centres_;
  PackedRows packed_;
};

}  // namespace

Matrix kmeans(Rows rows, std::size_t columns, std::size_t count, Random random) {
  constexpr int most_passes = 50;
  constexpr double tolerance = 1.5e-3;
  // Seeding too many and merging the least useful undoes most of the seeding's bad luck.
  const std::size_t seeds = std::min(2 * count, count + count / 4 + 6);
  Partition start = seed_clusters(rows, columns, seeds, random);
  if (start.count > count) {
    Clusters spare(rows, columns, start);
    spare.improve();
    start = spare.merged(count);
  }
  Clusters clusters(rows, columns, start);
  for (int pass = 0; pass < most_passes; ++pass) {
    if (clusters.improve() < tolerance) break;
  }
  return clusters.centres();
}

}  // namespace descry
