#pragma once

#include <unordered_map>

#include "runtime/job.hpp"

namespace descry {

/// For the digest of each training sample's points, its position in the training set.
using PositionsByContent = std::unordered_map<std::uint64_t, std::uint32_t>;

struct Examinee {
  Trial* trial = nullptr;
  /// Empty if the fit failed; every answer is then a failure.
  Value state;
};

/// Has sibling classifiers answer one test set, whose inputs are in the table of `step`.
void examine(Run& run, const std::vector<Examinee>& examinees, int step,
             const PositionsByContent& training);

}  // namespace descry
