#pragma once

#include <map>
#include <vector>

#include "plan/splice.hpp"

namespace descry {

/// Builds a wiring stage by stage, by the rules for finding each input.
class Connector {
 public:
  Connector(const std::vector<SplicedStage>& specs, Registry& registry);

  std::vector<WiredStage> stages;
  /// For each spec the index of its stage, or `none` if it is skipped.
  std::vector<int> stage_of;

 private:
  void add(std::size_t position);
  std::vector<int> connect(std::size_t position, const StageType& type);
  std::vector<int> named_inputs(std::size_t position, const StageType& type);
  int named_input(const Setting& name, std::size_t position, const TypeName& type);
  int nearest(std::size_t position, const TypeName& type);
  int nearest_of_cloud(std::size_t position, const Port& port, int cloud);
  int converted(int producer, const TypeName& type);
  int cloud_of(int stage) const;
  void gather_unused(std::size_t position);
  UsageError error(std::size_t position, const std::string& message) const;

  const std::vector<SplicedStage>& specs_;
  Registry& registry_;
  std::map<std::pair<int, const StageType*>, int> converters_;
};

}  // namespace descry
