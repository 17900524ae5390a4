#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "trees.hpp"

namespace descry {
namespace {

class Grower {
 public:
  Grower(const Bins& bins, std::size_t draw_count, int class_count, const Growth& growth,
         Random random)
      : bins_(bins),
        growth_(growth),
        random_(random),
        columns_(all_indices(bins.columns())),
        tries_(growth.features.value_or(static_cast<int>(std::sqrt(bins.columns())))),
        totals_(class_count),
        lefts_(class_count),
        node_bins_(draw_count),
        sorted_(draw_count) {}

  Tree grow(std::span<Draw> draws) {
    struct Task {
      std::span<Draw> draws;
      std::uint32_t node = 0;
      int depth = 0;
    };
    Tree tree{{{}}, {}};
    std::vector<Task> tasks{{draws}};
    while (!tasks.empty()) {
      const Task task = tasks.back();
      tasks.pop_back();
      count_classes(task.draws);
      const bool may_split = present_.size() > 1 && task.depth != growth_.depth &&
                             std::cmp_greater_equal(task.draws.size(), growth_.min_split);
      const Cut cut = may_split ? best_cut(task.draws) : Cut{};
      if (cut.purity == 0) {
        make_leaf(tree, task.node);
        continue;
      }
      const std::size_t left = partition(task.draws, cut);
      const auto next = static_cast<std::uint32_t>(tree.nodes.size());
      tree.nodes[task.node] = {cut.column, bins_.threshold(cut.column, cut.low, cut.high), next};
      tree.nodes.resize(next + 2);
      tasks.push_back({task.draws.subspan(left), next + 1, task.depth + 1});
      tasks.push_back({task.draws.first(left), next, task.depth + 1});
    }
    tree.nodes.shrink_to_fit();
    tree.votes.shrink_to_fit();
    return tree;
  }

 private:
  struct Cut {
    /// Summed over both sides: the squared class weights over the side's weight. 0 for no cut.
    double purity = 0;
    std::uint32_t column = 0;
    int low = 0, high = 0;
  };
  struct Binned {
    std::uint16_t label;
    std::uint8_t weight, bin;
  };

  void count_classes(std::span<const Draw> draws) {
    for (const int label : present_) totals_[label] = 0;
    present_.clear();
    for (const Draw draw : draws) {
      if (totals_[draw.label] == 0) present_.push_back(draw.label);
      totals_[draw.label] += draw.weight;
    }
    weight_ = squares_ = 0;
    for (const int label : present_) {
      weight_ += totals_[label];
      squares_ += totals_[label] * totals_[label];
    }
  }

  void make_leaf(Tree& tree, std::uint32_t node) const {
    tree.nodes[node] = {0, std::numeric_limits<float>::infinity(), node,
                        static_cast<std::uint32_t>(tree.votes.size())};
    for (const std::uint16_t label : present_) {
      tree.votes.push_back({label, label == present_.back(),
                            static_cast<float>(totals_[label]) / static_cast<float>(weight_)});
    }
  }

  /// Tries further columns as long as all have been constant.
  Cut best_cut(std::span<const Draw> draws) {
    Cut best;
    for (std::size_t i = 0; i < columns_.size() && (i < tries_ || best.purity == 0); ++i) {
      std::swap(columns_[i], columns_[i + random_.below(columns_.size() - i)]);
      sort_by(bins_.column(columns_[i]), draws);
      improve(best, columns_[i], std::span(sorted_).first(draws.size()));
    }
    return best;
  }

  /// A counting sort that visits only the bins in use, so that small nodes are quick too.
  void sort_by(const std::uint8_t* column, std::span<const Draw> draws) {
    std::array<std::uint64_t, Bins::count / 64> in_use{};
    std::uint32_t* const bins = node_bins_.data();
    for (std::size_t i = 0; i < draws.size(); ++i) {
      const std::uint32_t bin = bins[i] = column[draws[i].row];
      ++counts_[bin];
      in_use[bin / 64] |= std::uint64_t{1} << bin % 64;
    }
    std::array<std::uint32_t, Bins::count> places;
    std::uint32_t place = 0;
    for (std::size_t word = 0; word < in_use.size(); ++word) {
      for (std::uint64_t bits = in_use[word]; bits != 0; bits &= bits - 1) {
        const std::size_t bin = 64 * word + std::countr_zero(bits);
        places[bin] = place;
        place += std::exchange(counts_[bin], 0);
      }
    }
    Binned* const sorted = sorted_.data();
    for (std::size_t i = 0; i < draws.size(); ++i) {
      sorted[places[bins[i]]++] = {draws[i].label, static_cast<std::uint8_t>(draws[i].weight),
                                   static_cast<std::uint8_t>(bins[i])};
    }
  }

  void improve(Cut& best, std::uint32_t column, std::span<const Binned> sorted) {
    if (sorted.front().bin == sorted.back().bin) return;
    for (const int label : present_) lefts_[label] = 0;
    std::int64_t left_weight = 0, left_squares = 0, right_squares = squares_;
    const std::int64_t total_weight = weight_;
    double purity = best.purity;
    std::size_t best_place = 0;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      const Binned moved = sorted[i - 1];
      const std::int64_t weight = moved.weight, before = lefts_[moved.label];
      lefts_[moved.label] = before + weight;
      left_weight += weight;
      left_squares += weight * (2 * before + weight);
      right_squares -= weight * (2 * (totals_[moved.label] - before) - weight);
      const std::int64_t right_weight = total_weight - left_weight;
      const std::int64_t sum = left_squares * right_weight + right_squares * left_weight;
      const std::int64_t is_boundary = moved.bin != sorted[i].bin;
      const double candidate =
          static_cast<double>(sum * is_boundary) / static_cast<double>(left_weight * right_weight);
      best_place = candidate > purity ? i : best_place;
      purity = std::max(purity, candidate);
    }
    if (best_place > 0) best = {purity, column, sorted[best_place - 1].bin, sorted[best_place].bin};
  }

  /// Gives how many go left. It has no branch, since which way a row goes cannot be predicted.
  std::size_t partition(std::span<Draw> draws, const Cut& cut) const {
    const std::uint8_t* column = bins_.column(cut.column);
    std::size_t left = 0;
    for (Draw& draw : draws) {
      const bool goes_left = column[draw.row] <= cut.low;
      std::swap(draw, draws[left]);
      left += goes_left;
    }
    return left;
  }

  const Bins& bins_;
  const Growth& growth_;
  Random random_;
  Indices columns_;
  std::size_t tries_;

  // Of the node at hand: its classes, their weights, and the sums of those and of their squares.
  std::vector<std::uint16_t> present_;
  std::vector<std::int64_t> totals_, lefts_;
  std::int64_t weight_ = 0, squares_ = 0;

  std::array<std::uint32_t, Bins::count> counts_{};
  std::vector<std::uint32_t> node_bins_;
  std::vector<Binned> sorted_;
};

}  // namespace

Tree grow_tree(const Bins& bins, std::vector<Draw> draws, int class_count, const Growth& growth,
               Random random) {
  return Grower(bins, draws.size(), class_count, growth, random).grow(draws);
}

}  // namespace descry
