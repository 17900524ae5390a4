#include <algorithm>
#include <numeric>
#include <sstream>

#include <fmt/core.h>

#include <descry/harness.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

Setting settings_of(const Harness::Parameters& parameters) {
  Setting map = Setting::map();
  for (const auto& [name, text] : parameters) {
    Setting value = Setting::of(text);
    if (text.starts_with('[') && text.ends_with(']')) {
      value = Setting::list();
      std::istringstream items(text.substr(1, text.size() - 2));
      for (std::string item; std::getline(items, item, ',');) {
        value.items.push_back(Setting::of(std::string(trimmed(item))));
      }
    }
    map.set(name, value);
  }
  return map;
}

}  // namespace

Harness::Harness(const StageType& type, const Parameters& parameters)
    : stage(type, settings_of(parameters)) {}

std::vector<Value> Harness::in_port_order(const std::vector<Value>& inputs) const {
  std::vector<Value> rest = inputs;
  std::vector<Value> ports;
  for (const Port& port : stage.type().inputs) {
    if (port.arity == Port::Arity::many) return inputs;
    const auto match = std::ranges::find(rest, *port.type, &Value::type);
    if (match != rest.end()) {
      ports.push_back(*match);
      rest.erase(match);
    } else if (port.arity == Port::Arity::optional) {
      ports.emplace_back();
    } else {
      throw Error(fmt::format("{} needs an input of type {}", stage.type().name, port.type->name));
    }
  }
  if (!rest.empty()) {
    throw Error(fmt::format("{} has no use for an input of type {}", stage.type().name,
                            rest.front().type().name));
  }
  return ports;
}

Call Harness::call(const std::vector<Value>& ports) const {
  Call call{ports, seed, resolution, &attributes, state};
  if (stage.uses_pcr() && resolution == 0) {
    call.resolution = descry::resolution(ports.front().as<Cloud>());
  }
  return call;
}

Value Harness::transform(const std::vector<Value>& inputs) const {
  return stage.transform(call(in_port_order(inputs)));
}

Children<Value> Harness::split_values(const std::vector<Value>& inputs) const {
  return stage.split(call(in_port_order(inputs)));
}

Drawing Harness::draw(const std::vector<Value>& inputs) const {
  return stage.draw(call(in_port_order(inputs)));
}

Harness& Harness::fit_values(const std::vector<Value>& inputs, const std::vector<int>& labels,
                             const std::vector<int>& groups) {
  std::vector<int> views(inputs.size());
  std::iota(views.begin(), views.end(), 0);
  Supervision supervision = supervise(labels, groups.empty() ? views : groups, views, seed);
  supervision.note = [&](const std::string& note) { notes.push_back(note); };
  const std::array lone{stage.object()};
  const Value fitted = stage.type().fit(lone, supervision, inputs).front();
  state = fitted.type().load(fitted.bytes());
  return *this;
}

}  // namespace descry
