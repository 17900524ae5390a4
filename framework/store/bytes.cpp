#include "store/bytes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include <descry/error.hpp>
#include <descry/text.hpp>

namespace descry {

std::uintmax_t parse_bytes(const std::string& text, const std::string& what) {
  static const std::map<std::string, double> units{
      {"", 1},     {"b", 1},   {"k", 1e3},  {"kb", 1e3}, {"m", 1e6},
      {"mb", 1e6}, {"g", 1e9}, {"gb", 1e9}, {"t", 1e12}, {"tb", 1e12}};
  const auto [number, name] = quantity(text);
  const auto unit = units.find(name);
  if (!number || *number < 0 || unit == units.end() || *number * unit->second > 1e18) {
    throw UsageError(
        fmt::format("{} must be a size such as 500 MB or 4 GB, not \"{}\"", what, text));
  }
  return static_cast<std::uintmax_t>(*number * unit->second);
}

void require_memory(double bytes, std::size_t budget, const std::string& what,
                    const std::string& remedy) {
  // The rest is for the stages' own work. A budget below 1 GB only makes tables spill sooner.
  constexpr double share = 0.75, gigabyte = 1e9;
  if (bytes <= share * std::max(static_cast<double>(budget), gigabyte)) return;
  throw UsageError(
      fmt::format("{}, which would take about {:.1f} GB; give --memory {:.0f}GB, or {}", what,
                  bytes / gigabyte, std::ceil(bytes / share / gigabyte), remedy));
}

}  // namespace descry
