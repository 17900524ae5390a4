#pragma once

#include <string>
#include <vector>

#include <descry/sample.hpp>
#include <descry/setting.hpp>

namespace descry {

/// A stage as it is written, before anything is known about what it uses.
struct StageSpec {
  std::string id;
  Place place;
  Setting use;
  Setting parameters = Setting::map();
  Setting from;
  Side when = Side::unassigned;
  /// A skipped stage keeps its position, for an override to fill again.
  bool skipped = false;
  /// The pipeline's `rewirings` when the stage was written.
  int written_at = 0;
};

/// One change to a pipeline: to a parameter of a stage, or to the whole stage if that is empty.
struct Override {
  std::string stage, parameter;
  Setting value;
  Place place;

  /// Whether applying this one later leaves no trace of the other.
  bool hides(const Override& other) const;
};

using Overrides = std::vector<Override>;

/// Reads `words.size: 50`, `words: {size: 50}`, `features: {use: shot}` or `align: skip`.
Overrides read_override(const Setting& entry);

struct Pipeline {
  std::vector<StageSpec> stages;
  Setting resolution;
  /// How many times overrides changed the wiring, and so may have left earlier stages unused.
  int rewirings = 0;

  /// Reads the `stages:` of a file that extends nothing.
  static Pipeline read(const Setting& stages);

  void apply(const Overrides& overrides);
  /// Whether the stage that the override names, or is to follow or precede, is here.
  bool can_take(const Override& change) const;
  std::vector<std::string> ids() const;
};

}  // namespace descry
