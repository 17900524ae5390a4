#pragma once

#include <map>
#include <string>
#include <vector>

#include "plan/wiring.hpp"

namespace descry {

/// A learner with the node that gives its training rows.
struct Learning {
  std::string id;
  Stage stage;
  int input = none;
  std::uint64_t seed = 0;
  std::uint64_t key = 0;
};

/// A stage with its inputs. It knows nothing of folds or sides.
struct Node {
  std::string id;
  Stage stage;
  std::vector<int> inputs;
  /// The node that measures each sample's `pcr`, if the stage needs that.
  int resolution = none;
  /// What is fitted for it: a learner's own state, or the mean `pcr` of the training set.
  int learning = none;
  std::shared_ptr<const Trained> trained;
  std::uint64_t seed = 0;
  /// Covers all that the node's result depends on, but for the sample and the training set.
  std::uint64_t key = 0;
  /// Not written by the user.
  bool implicit = false;
  /// Whether a learner reads its values.
  bool feeds_learner = false;
  /// This node and all that it reads from, and the learnings of those; ascending.
  std::vector<int> ancestry, learnings;

  const StageType& type() const { return stage.type(); }
};

/// The stages of many pipelines, with equal ones merged.
class Plan {
 public:
  /// The nodes of one wiring, made on request.
  class Paths {
   public:
    Paths(Plan& plan, const Wiring& wiring, std::uint64_t seed)
        : plan_(plan), wiring_(wiring), seed_(seed) {}

    /// The node of a stage on the training path, the test path, or the plain one without either.
    int node(int stage, Side side);
    /// For each stage its node on one path so far, or `none`.
    std::vector<int> made(Side side) const;

   private:
    Node make_node(const WiredStage& wired, Side side);
    int measured_resolution(int node);
    int training_resolution();

    Plan& plan_;
    const Wiring& wiring_;
    std::uint64_t seed_;
    std::map<std::pair<int, Side>, int> made_;
  };

  std::vector<Node> nodes;
  std::vector<Learning> learnings;

  /// The node whose cloud a sample is when it leaves the source, a converter or a splitter.
  int origin_of(int node) const;
  /// The learner nearest above a node, or the node itself; `none` if there is none.
  int learner_of(int node) const;

 private:
  int add(Node node, std::uint64_t stage_key);
  int add(Learning learning, std::uint64_t stage_key);

  std::map<std::uint64_t, int> node_by_key_, learning_by_key_;
};

}  // namespace descry
