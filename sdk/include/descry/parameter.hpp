#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <descry/length.hpp>
#include <descry/setting.hpp>

namespace descry {

/// A file or folder. A relative one is taken from the pipeline file that names it.
struct Path {
  std::string text;
};

/// One parameter of a stage. This one declaration drives parsing, errors, help, the editor schema
/// and cache keys.
struct Parameter {
  struct Bound {
    double value = 0;
    bool inclusive = true;
  };

  std::string name, help;
  /// "integer", "number", "boolean", "text", "length", "path" or "any": of each element in a list.
  std::string type;
  bool is_list = false, is_optional = false;
  std::string unit_name;
  std::optional<Bound> lower, upper;
  std::vector<std::string> choices;

  /// Sets the member of a stage object, or throws an `Error` that says what was expected.
  std::function<void(void* stage, const Setting&, const Parameter&)> assign;
  /// The member of a stage object in canonical spelling.
  std::function<Setting(const void* stage)> value;
  /// The lengths that the member holds.
  std::function<std::vector<Length*>(void* stage)> lengths;

  Parameter& at_least(double bound) { return lower = {bound, true}, *this; }
  Parameter& above(double bound) { return lower = {bound, false}, *this; }
  Parameter& at_most(double bound) { return upper = {bound, true}, *this; }
  Parameter& below(double bound) { return upper = {bound, false}, *this; }
  Parameter& between(double low, double high) { return at_least(low).at_most(high); }
  Parameter& one_of(std::vector<std::string> names) { return choices = std::move(names), *this; }
  Parameter& unit(std::string text) { return unit_name = std::move(text), *this; }

  /// The range or the choices in words, such as "at least 1"; empty if there are none.
  std::string limits() const;
};

// The types that a parameter can have: these, and optionals and vectors of them. A member of type
// `Setting` takes anything, for the stage to interpret.
void parse(const Setting&, const Parameter&, bool& value);
void parse(const Setting&, const Parameter&, int& value);
void parse(const Setting&, const Parameter&, double& value);
void parse(const Setting&, const Parameter&, std::string& value);
void parse(const Setting&, const Parameter&, Length& value);
void parse(const Setting&, const Parameter&, Path& value);
void parse(const Setting&, const Parameter&, Setting& value);
Setting spell(bool value);
Setting spell(int value);
Setting spell(double value);
Setting spell(const std::string& value);
Setting spell(Length value);
Setting spell(const Path& value);
Setting spell(const Setting& value);

/// One element stands for a list of one.
template <class T>
void parse(const Setting& setting, const Parameter& parameter, std::vector<T>& values) {
  values.clear();
  if (setting.form == Setting::Form::list) {
    for (const Setting& item : setting.items) parse(item, parameter, values.emplace_back());
  } else {
    parse(setting, parameter, values.emplace_back());
  }
}
template <class T>
void parse(const Setting& setting, const Parameter& parameter, std::optional<T>& value) {
  value.reset();
  if (setting.form != Setting::Form::empty) parse(setting, parameter, value.emplace());
}
template <class T>
Setting spell(const std::vector<T>& values) {
  Setting list = Setting::list();
  for (const T& value : values) list.items.push_back(spell(value));
  return list;
}
template <class T>
Setting spell(const std::optional<T>& value) {
  return value ? spell(*value) : Setting{};
}

namespace detail {

template <class T>
void describe_type(Parameter& parameter, const T*) {
  using std::is_same_v;
  parameter.type = is_same_v<T, bool>          ? "boolean"
                   : is_same_v<T, int>         ? "integer"
                   : is_same_v<T, double>      ? "number"
                   : is_same_v<T, std::string> ? "text"
                   : is_same_v<T, Length>      ? "length"
                   : is_same_v<T, Path>        ? "path"
                                               : "any";
}
template <class T>
void describe_type(Parameter& parameter, const std::vector<T>*) {
  parameter.is_list = true;
  describe_type(parameter, static_cast<const T*>(nullptr));
}
template <class T>
void describe_type(Parameter& parameter, const std::optional<T>*) {
  parameter.is_optional = true;
  describe_type(parameter, static_cast<const T*>(nullptr));
}

template <class T>
void find_lengths(T& value, std::vector<Length*>& found) {
  if constexpr (std::is_same_v<T, Length>) {
    found.push_back(&value);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) find_lengths(*value, found);
  } else if constexpr (std::is_same_v<T, std::vector<Length>>) {
    for (Length& length : value) found.push_back(&length);
  }
}

}  // namespace detail
}  // namespace descry
