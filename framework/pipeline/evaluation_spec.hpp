#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <descry/setting.hpp>

namespace descry {

/// The `evaluation:` of a pipeline.
struct EvaluationSpec {
  enum class Protocol { automatic, split, folds, leave_one_object_out, trials };

  Protocol protocol = Protocol::automatic;
  std::optional<int> folds;
  std::string trials;
  /// The folds of each training set by which `tune` chooses.
  int inner_folds = 5;
  /// Added to the run's seed.
  std::vector<std::uint64_t> seeds{0};
  /// What ranks variants and what `tune` maximises.
  std::string metric = "accuracy";

  /// Takes in the keys of a map, over what an extended pipeline said.
  void merge(const Setting& map);
  bool operator==(const EvaluationSpec&) const = default;
};

}  // namespace descry
