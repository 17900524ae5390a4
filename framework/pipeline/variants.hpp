#pragma once

#include <string>
#include <utility>
#include <vector>

#include "pipeline/study.hpp"

namespace descry {

/// Axes by name, each with the name of one of its choices.
using Coordinates = std::vector<std::pair<std::string, std::string>>;

/// As in "words.size=50, sampling=iss".
std::string spelled(const Coordinates& coordinates);

/// One row of a comparison.
struct Variant {
  struct Candidate {
    Coordinates tuned;
    Pipeline pipeline;
  };

  std::string name, family;
  Coordinates coordinates;
  /// The pipelines that `tune` chooses among; one if there is no `tune`.
  std::vector<Candidate> candidates;
};

/// Multiplies out the studies, and keeps the variants or families named in `only`, if any.
/// Adds to `notes` what a user may not expect.
std::vector<Variant> expand(const std::vector<Study>& studies, const std::vector<std::string>& only,
                            std::vector<std::string>& notes);

}  // namespace descry
