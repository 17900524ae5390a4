#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pipeline/evaluation_spec.hpp"
#include "pipeline/pipeline.hpp"

namespace descry {

/// One dimension of a `grid:` or a `tune:`.
struct Axis {
  struct Choice {
    std::string name;
    Overrides overrides;
  };

  std::string name;
  std::vector<Choice> choices;

  /// Whether the later overrides leave nothing for the axis to vary.
  bool is_hidden_by(const Overrides& later) const;
};

/// An entry of `variants:`, which the grids multiply.
struct Family {
  std::string name;
  Overrides overrides;
  std::vector<Axis> grid, tune;
};

/// A pipeline file with all that it extends taken in. A plain pipeline is a study of one variant.
struct Study {
  std::string name, description;
  Pipeline base;
  std::vector<Family> families;
  std::vector<Axis> grid, tune;
  /// From `--set`: applied after everything else.
  Overrides last;
  EvaluationSpec evaluation;
  Setting report = Setting::map();
  std::vector<std::filesystem::path> plugins;

  /// Takes in one `--set KEY=VALUE`.
  void set(const std::string& assignment);
};

/// Reads a file, or the shipped pipeline of that name.
Study read_study(const std::string& name);
/// The study that a document holds.
Study read_study(const Setting& document);

}  // namespace descry
