#include <algorithm>

#include <fmt/core.h>

#include <descry/stage.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

std::vector<Length*> lengths_in_pcr(const StageType& type, void* object) {
  std::vector<Length*> found;
  for (const Parameter& parameter : type.parameters) {
    for (Length* length : parameter.lengths(object)) {
      if (length->in_pcr) found.push_back(length);
    }
  }
  return found;
}

const Parameter& parameter_named(const StageType& type, const Setting& setting,
                                 const std::string& title) {
  std::vector<std::string> known;
  for (const Parameter& parameter : type.parameters) {
    if (parameter.name == lower_case(setting.key)) return parameter;
    known.push_back(parameter.name);
  }
  throw setting.key_place.error(
      fmt::format("{} has no parameter \"{}\"{}", title, setting.key,
                  known.empty() ? "; it takes none" : suggestion(setting.key, known)));
}

}  // namespace

Stage::Stage(const StageType& type, const Setting& parameters, const std::string& id,
             const Place& place)
    : type_(&type), object_(type.create(nullptr)) {
  const std::string title = id.empty() ? fmt::format("stage \"{}\"", type.name)
                                       : fmt::format("stage \"{}\" ({})", id, type.name);
  for (const Setting& setting : parameters.items) {
    const Parameter& parameter = parameter_named(type, setting, title);
    try {
      parameter.assign(object_.get(), setting, parameter);
    } catch (const Error& error) {
      throw setting.place.error(fmt::format("{}: {} {}", title, parameter.name, error.what()));
    }
  }
  uses_pcr_ = !lengths_in_pcr(type, object_.get()).empty();
  if (uses_pcr_ && (type.shape == Shape::source || type.shape == Shape::learner)) {
    throw place.error(title + " does not work on one cloud, so it has no pcr; give mm, cm or m");
  }
  try {
    if (type.validate) type.validate(object());
  } catch (const UsageError&) {
    throw;  // It already points at a setting.
  } catch (const std::exception& error) {
    throw place.error(fmt::format("{}: {}", title, error.what()));
  }
}

Setting Stage::parameters() const {
  Setting map = Setting::map();
  for (const Parameter& parameter : type_->parameters) {
    map.set(parameter.name, parameter.value(object()));
  }
  return map;
}

Stage Stage::at_resolution(double resolution) const {
  Stage result = *this;
  if (!uses_pcr_) return result;
  result.object_ = type_->create(object());
  result.uses_pcr_ = false;
  for (Length* length : lengths_in_pcr(*type_, result.object_.get())) {
    *length = metres(length->amount * resolution);
  }
  return result;
}

Value Stage::transform(const Call& call) const {
  return type_->transform(at_resolution(call.resolution).object(), call);
}

Children<Value> Stage::split(const Call& call) const {
  return type_->split(at_resolution(call.resolution).object(), call);
}

Drawing Stage::draw(const Call& call) const {
  return type_->draw ? type_->draw(at_resolution(call.resolution).object(), call) : Drawing{};
}

}  // namespace descry
