#include <algorithm>

#include <fmt/core.h>

#include <descry/sample.hpp>
#include <descry/text.hpp>

namespace descry {

const std::string* Attributes::find(std::string_view name) const {
  for (const auto& [key, value] : entries) {
    if (key == name) return &value;
  }
  return nullptr;
}

std::optional<double> Attributes::number(std::string_view name) const {
  const std::string* text = find(name);
  return text ? to_number(*text) : std::nullopt;
}

void Attributes::set(std::string_view name, std::string value) {
  std::erase_if(entries, [&](const auto& entry) { return entry.first == name; });
  entries.emplace_back(name, std::move(value));
}

void Attributes::set(std::string_view name, double value) { set(name, fmt::format("{}", value)); }

}  // namespace descry
