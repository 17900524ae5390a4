#pragma once

#include "bins.hpp"

namespace descry {

struct Tree {
  /// A row goes on to `next`, or to the node after that if its value exceeds the threshold. A leaf
  /// leads to itself.
  struct Node {
    static constexpr bool packed = true;
    std::uint32_t column = 0;
    float threshold = 0;
    std::uint32_t next = 0, first_vote = 0;
  };
  /// A class's share of a leaf. The leaf's votes run on to the one that is marked as last.
  struct Vote {
    static constexpr bool packed = true;
    std::uint16_t label = 0, is_last = 0;
    float share = 0;
  };
  std::vector<Node> nodes;
  std::vector<Vote> votes;

  void fields(auto& archive) { archive(nodes, votes); }
};

/// The base of a stage that grows random forests.
struct Growth {
  int trees = 250;
  std::optional<int> depth;
  int min_split = 2;
  std::optional<int> features;

  template <class S>
  static void declare_growth(Declaration<S>& stage) {
    stage.parameter("trees", &Growth::trees, "Trees in a forest.").between(1, 10000);
    stage.parameter("depth", &Growth::depth, "Most splits from root to leaf; null for no limit.")
        .at_least(1);
    stage.parameter("min_split", &Growth::min_split, "Fewest samples in a node that is split.")
        .at_least(2);
    stage
        .parameter("features", &Growth::features,
                   "Values tried for each split. If left out, the square root of their number.")
        .at_least(1);
  }
};

/// A training row as one tree sees it.
struct Draw {
  std::uint32_t row = 0;
  std::uint16_t label = 0, weight = 0;
};

/// Splits by Gini impurity.
Tree grow_tree(const Bins& bins, std::vector<Draw> draws, int class_count, const Growth& growth,
               Random random);

/// Trees on bootstrap samples. Each leaves one inner fold out, so that held-out votes need no
/// second forest and, unlike out-of-bag votes, never come from another view of the same object.
class Ensemble {
 public:
  /// Most rows drawn for one tree, which bounds its size.
  static constexpr std::size_t most_draws = 100'000;

  Ensemble() = default;
  /// Learns the `labels` of the `chosen` rows.
  Ensemble(const Bins& bins, const Indices& chosen, std::span<const int> labels, int class_count,
           const Growth& growth, const Supervision& training, Random random);

  /// For each row, each class's share of the votes: of all trees, or with a `fold` of those that
  /// left it out, if there are any.
  Matrix votes(Rows rows, int fold = -1) const;

  void fields(auto& archive) { archive(trees_, class_count_, fold_count_); }

 private:
  std::vector<Tree> trees_;
  int class_count_ = 0, fold_count_ = 1;
};

}  // namespace descry
