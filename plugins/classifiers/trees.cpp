#include "trees.hpp"

#include <algorithm>
#include <array>

#include <descry/parallel.hpp>

#include "held_out.hpp"

namespace descry {
namespace {

std::vector<Draw> bootstrap(const Indices& pool, std::size_t count, std::span<const int> labels,
                            Random& random) {
  std::vector<std::uint16_t> weights(pool.size());
  for (std::size_t i = 0; i < count; ++i) ++weights[random.below(pool.size())];
  std::vector<Draw> draws;
  for (std::size_t i = 0; i < pool.size(); ++i) {
    if (weights[i] == 0) continue;
    draws.push_back({pool[i], static_cast<std::uint16_t>(labels[pool[i]]),
                     std::min<std::uint16_t>(weights[i], 255)});
  }
  return draws;
}

/// Takes several rows down their trees in step, so that their waits for memory overlap.
class Descents {
 public:
  void add(const Tree& tree, const float* row, float* votes) {
    walks_[count_++] = {tree.nodes.data(), row, 0, tree.votes.data(), votes};
    if (count_ == walks_.size()) finish();
  }

  void finish() {
    const std::span<Walk> walks = std::span(walks_).first(std::exchange(count_, 0));
    for (std::uint32_t moved = 1; moved != 0;) {
      moved = 0;
      for (Walk& walk : walks) {
        const Tree::Node& node = walk.nodes[walk.at];
        const std::uint32_t next = node.next + (walk.row[node.column] > node.threshold ? 1 : 0);
        moved |= next ^ std::exchange(walk.at, next);
      }
    }
    for (const Walk& walk : walks) {
      const Tree::Vote* vote = walk.votes + walk.nodes[walk.at].first_vote;
      do walk.sums[vote->label] += vote->share;
      while ((vote++)->is_last == 0);
    }
  }

 private:
  struct Walk {
    const Tree::Node* nodes;
    const float* row;
    std::uint32_t at;
    const Tree::Vote* votes;
    float* sums;
  };
  std::array<Walk, 12> walks_{};
  std::size_t count_ = 0;
};

}  // namespace

Ensemble::Ensemble(const Bins& bins, const Indices& chosen, std::span<const int> labels,
                   int class_count, const Growth& growth, const Supervision& training,
                   Random random)
    : trees_(growth.trees), class_count_(class_count), fold_count_(training.fold_count) {
  if (class_count > UINT16_MAX) throw Error("a forest can tell at most 65,535 classes apart");
  const std::vector<int> folds = holdable_folds(training);
  std::vector<Indices> pools(fold_count_, chosen);
  for (int fold = 0; fold < fold_count_; ++fold) {
    std::erase_if(pools[fold], [&](std::uint32_t row) { return folds[row] == fold; });
  }
  parallel_each(trees_.size(), [&](std::size_t t) {
    Random own = random.fork(t);
    std::vector<Draw> draws =
        bootstrap(pools[t % pools.size()], std::min(chosen.size(), most_draws), labels, own);
    trees_[t] = grow_tree(bins, std::move(draws), class_count, growth, own);
  });
}

Matrix Ensemble::votes(Rows rows, int fold) const {
  Many<Tree> voters;
  const bool by_fold = fold >= 0 && std::cmp_less(fold, trees_.size());
  for (std::size_t t = by_fold ? fold : 0; t < trees_.size(); t += by_fold ? fold_count_ : 1) {
    voters.push_back(&trees_[t]);
  }
  Matrix shares(rows.size(), class_count_);
  parallel_blocks(rows.size(), 256, [&](std::size_t begin, std::size_t end) {
    Descents descents;
    for (const Tree* tree : voters) {
      for (std::size_t i = begin; i < end; ++i) descents.add(*tree, rows[i], shares.row(i).data());
    }
    descents.finish();
  });
  for (float& share : shares.values) share /= static_cast<float>(voters.size());
  return shares;
}

}  // namespace descry
