#include <algorithm>
#include <climits>
#include <cmath>
#include <filesystem>
#include <map>

#include <fmt/core.h>

#include <descry/parameter.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

Error expected(std::string_view what, const Setting& setting) {
  std::string hint;
  if (setting.form == Setting::Form::list) hint = "; to try several values, list them under grid:";
  if (setting.text.find(',') != std::string::npos) hint = "; write numbers with a decimal point";
  return Error{fmt::format("must be {}, not {}{}", what,
                           setting.form == Setting::Form::empty ? "empty" : setting.yaml(), hint)};
}

const std::string& text_of(const Setting& setting, std::string_view what) {
  if (setting.form != Setting::Form::text) throw expected(what, setting);
  return setting.text;
}

double within_limits(double number, const Setting& setting, const Parameter& parameter) {
  const auto& lower = parameter.lower;
  const auto& upper = parameter.upper;
  if ((lower && (lower->inclusive ? number < lower->value : number <= lower->value)) ||
      (upper && (upper->inclusive ? number > upper->value : number >= upper->value))) {
    throw expected(parameter.limits(), setting);
  }
  return number;
}

}  // namespace

std::string Parameter::limits() const {
  if (!choices.empty()) return "one of " + joined(choices);
  if (lower && upper && lower->inclusive && upper->inclusive) {
    return fmt::format("from {} to {}", lower->value, upper->value);
  }
  std::vector<std::string> parts;
  if (lower) {
    parts.push_back(fmt::format("{} {}", lower->inclusive ? "at least" : "above", lower->value));
  }
  if (upper) {
    parts.push_back(fmt::format("{} {}", upper->inclusive ? "at most" : "below", upper->value));
  }
  return joined(parts, " and ");
}

void parse(const Setting& setting, const Parameter&, bool& value) {
  const std::string text = lower_case(text_of(setting, "true or false"));
  value = text == "true" || text == "yes" || text == "on";
  if (!value && text != "false" && text != "no" && text != "off") {
    throw expected("true or false", setting);
  }
}

void parse(const Setting& setting, const Parameter& parameter, int& value) {
  const std::optional<double> number = to_number(text_of(setting, "a whole number"));
  if (!number || *number != std::floor(*number)) throw expected("a whole number", setting);
  if (std::abs(within_limits(*number, setting, parameter)) > INT_MAX) {
    throw expected(fmt::format("at most {} in size", INT_MAX), setting);
  }
  value = static_cast<int>(*number);
}

void parse(const Setting& setting, const Parameter& parameter, double& value) {
  const auto [number, unit] = quantity(text_of(setting, "a number"));
  const bool is_angle = parameter.unit_name == "degrees" && (unit == "deg" || unit == "°");
  if (!number || !(unit.empty() || unit == parameter.unit_name || is_angle)) {
    throw expected(parameter.unit_name.empty() ? "a number" : "a number of " + parameter.unit_name,
                   setting);
  }
  value = within_limits(*number, setting, parameter);
}

void parse(const Setting& setting, const Parameter& parameter, std::string& value) {
  value = text_of(setting, parameter.choices.empty() ? "a text" : parameter.limits());
  if (parameter.choices.empty()) return;
  const auto choice = std::ranges::find(parameter.choices, lower_case(value), lower_case);
  if (choice == parameter.choices.end()) throw expected(parameter.limits(), setting);
  value = *choice;
}

void parse(const Setting& setting, const Parameter& parameter, Length& value) {
  constexpr std::string_view what = "a length such as 7.5 mm, 2 cm, 0.02 m or 6 pcr";
  static const std::map<std::string, double> per_metre{
      {"", 1}, {"m", 1}, {"cm", 100}, {"mm", 1000}, {"pcr", 1}};
  const auto [number, unit] = quantity(text_of(setting, what));
  if (!number || !per_metre.contains(unit)) throw expected(what, setting);
  // Rounding makes 1.295 mm and 0.001295 m one value.
  const double scale = per_metre.at(unit);
  const double amount = scale == 1 ? *number : *to_number(fmt::format("{:.15g}", *number / scale));
  value = {within_limits(amount, setting, parameter), unit == "pcr"};
}

void parse(const Setting& setting, const Parameter&, Path& value) {
  value.text = setting.form == Setting::Form::empty ? "" : text_of(setting, "a path");
  if (setting.place.document && !value.text.empty()) {
    value.text = std::filesystem::path(setting.place.document->folder) / value.text;
  }
}

void parse(const Setting& setting, const Parameter&, Setting& value) { value = setting; }

Setting spell(bool value) { return Setting::of(value ? "true" : "false"); }
Setting spell(int value) { return Setting::of(std::to_string(value)); }
Setting spell(double value) { return Setting::of(fmt::format("{}", value)); }
Setting spell(const std::string& value) { return Setting::of(value); }
Setting spell(Length value) {
  return Setting::of(fmt::format("{} {}", value.amount, value.in_pcr ? "pcr" : "m"));
}
Setting spell(const Path& value) { return value.text.empty() ? Setting{} : spell(value.text); }
Setting spell(const Setting& value) { return value; }

}  // namespace descry
