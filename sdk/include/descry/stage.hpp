#pragma once

#include <memory>
#include <string>

#include <descry/stage_type.hpp>

namespace descry {

/// A stage with its parameters set. Cheap to copy, and safe to call from many threads.
class Stage {
 public:
  /// Takes a map of parameters. Errors name the stage as `id`, and point at `place` when no one
  /// parameter is to blame.
  Stage(const StageType& type, const Setting& parameters, const std::string& id = {},
        const Place& place = {});

  const StageType& type() const { return *type_; }
  const void* object() const { return object_.get(); }
  /// Every parameter, defaults included, in canonical spelling.
  Setting parameters() const;

  bool uses_pcr() const { return uses_pcr_; }
  /// The stage with its lengths in metres.
  Stage at_resolution(double resolution) const;

  Listing list() const { return type_->list(object()); }
  std::uint64_t fingerprint(const Sample& sample) const {
    return type_->fingerprint(object(), sample);
  }
  /// If asked, also gives the fingerprint of what was loaded.
  Value load(const Sample& sample, std::uint64_t* fingerprint = nullptr) const {
    return type_->load(object(), sample, fingerprint);
  }

  Value transform(const Call& call) const;
  Children<Value> split(const Call& call) const;
  Drawing draw(const Call& call) const;
  /// Zero if the learner wants every row.
  std::size_t rows_wanted() const { return type_->rows_wanted ? type_->rows_wanted(object()) : 0; }

 private:
  const StageType* type_;
  std::shared_ptr<void> object_;
  bool uses_pcr_ = false;
};

}  // namespace descry
