#pragma once

#include <map>

#include "cli/arguments.hpp"
#include "report/json.hpp"

namespace descry {

/// What `predict` keeps of one sample, to draw it with its labels.
struct LabelledSample {
  std::string id;
  /// A cloud or a mesh: the scene, or else the one object.
  Value whole;
  /// By suffix: the objects found in a scene, and the answers as `--json` gives them.
  std::map<std::string, Value> objects;
  Json answers = Json::object();
};

/// Throws before the work if `--picture` or `--labelled-cloud` cannot be met. Gives the number of
/// samples that they need.
std::size_t check_labelled_files(const Arguments& arguments, const Data& data);

void write_labelled_files(const Arguments& arguments, const std::vector<LabelledSample>& samples,
                          const std::vector<std::string>& classes, bool is_scene);

}  // namespace descry
