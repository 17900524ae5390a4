#pragma once

#include <string>
#include <vector>

#include "pipeline/variants.hpp"
#include "plan/wiring.hpp"
#include "runtime/data.hpp"

namespace descry {

/// What a user asks to run, as on the command line.
struct Request {
  /// Files, shipped names or saved models. An empty name is a pipeline that only reads.
  std::vector<std::string> pipelines;
  std::vector<std::string> sets, only;
  std::string data, test_data;
  /// The file for a `use: model` that names none.
  std::string model;
  bool saves_stages = false;
};

/// A request with every pipeline read and checked, and no data touched yet.
struct Experiment {
  Experiment(const Request& request, Registry& registry);

  std::string name, description;
  std::vector<Variant> variants;
  /// For each variant, one for each of its candidates.
  std::vector<std::vector<Wiring>> wirings;
  EvaluationSpec evaluation;
  Setting report = Setting::map();
  std::vector<std::string> notes;
  std::string test_data;

  /// The source that all variants share, or the same one reading another path.
  Stage source(const std::string& path = {}) const;
  /// Lists the samples, those of the test data included.
  Data list_data() const;
  /// Throws unless there is just one variant, which `command` needs.
  void require_one_variant(const std::string& command) const;
  /// Throws unless every pipeline ends in a prediction.
  void require_classifier() const;
};

}  // namespace descry
