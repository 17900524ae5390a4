#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <descry/stage.hpp>

#include "pipeline/pipeline.hpp"
#include "registry/registry.hpp"

namespace descry {

/// The index of no stage, node or step.
inline constexpr int none = -1;

/// A learner's state, and the classes that its labels count.
struct Fit {
  Value state;
  std::vector<std::string> classes;
  std::vector<std::string> notes;
  /// Why there is no state.
  std::string failure;
};

/// What a stage brings from a model file.
struct Trained {
  std::uint64_t seed = 0, state_digest = 0;
  Fit fit;
};

struct WiredStage {
  std::string id;
  Stage stage;
  const Plugin* plugin = nullptr;
  Place place;
  /// For each port the stage that feeds it, or `none`; for a `Many` port, all that do.
  std::vector<int> inputs;
  Side when = Side::unassigned;
  /// A converter that the user did not write.
  bool implicit = false;
  std::shared_ptr<const Trained> trained;

  const StageType& type() const { return stage.type(); }
  bool gives(const TypeName& type) const;
  /// The input that stands in for the result on the side where the stage does not apply.
  int bypass() const;
};

/// A pipeline that has been checked: each stage configured, and each input connected.
struct Wiring {
  /// The source comes first, and each stage after its inputs.
  std::vector<WiredStage> stages;
  /// Metres in one `pcr`, if the pipeline fixes it.
  std::optional<double> resolution;
  bool resolution_from_training = false;

  int output() const { return static_cast<int>(stages.size()) - 1; }
  /// Throws an error that names the ids there are.
  int index_of(const std::string& id) const;
  /// A pipeline that says all that this one leaves to defaults and to the wiring rules.
  Setting resolved() const;
};

/// Catches every mistake that can be seen without data. Stages that feed nothing are allowed
/// only if `saves_stages`, or if an override left them so.
Wiring wire(const Pipeline& pipeline, Registry& registry, bool saves_stages = false);

}  // namespace descry
