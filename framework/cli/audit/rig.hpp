#pragma once

#include <map>

#include <descry/harness.hpp>

#include "cli/audit/specimens.hpp"
#include "registry/registry.hpp"

namespace descry::audit {

/// Makes whatever a stage takes from a specimen, with other stages.
class Rig {
 public:
  /// `stages` are those under test, which come first where they can give a type of their own.
  Rig(Registry& registry, std::vector<Stage> stages, const Stage& source);

  std::vector<Specimen> ordinary;
  /// Few, so that even a slow descriptor is checked in seconds.
  std::size_t most_keypoints = 16;

  /// One value for each port. What had to be made is added to the specimen.
  std::vector<Value> inputs(const StageType& type, Specimen& specimen);
  /// The lone input of a learner, for each ordinary specimen.
  std::vector<Value> rows(const StageType& learner);
  /// The class of each ordinary specimen, from 0.
  std::vector<int> labels() const;

 private:
  Value supply(const TypeName& type, Specimen& specimen);
  Harness& giver(const TypeName& type, Specimen& specimen);

  Registry& registry_;
  std::vector<Stage> stages_;
  std::map<std::string_view, Harness> givers_;
  std::vector<std::string_view> being_made_;
};

}  // namespace descry::audit
