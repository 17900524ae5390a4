#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace descry::report {

/// A number that can be read off a variant in `results.json`, such as `accuracy` or
/// `features.time`.
struct Measure {
  explicit Measure(std::string of_name);

  std::string name, title;
  /// "rate", "seconds" or "number". Empty if the name is that of no measure.
  std::string unit;
  /// 1 if more is better, -1 if less is, or 0.
  int better = 0;

  bool is_of_class() const { return name == "recall" || name == "precision"; }
  std::optional<double> of(const nlohmann::ordered_json& variant, int label = -1) const;
  std::string text(double value) const;
};

std::vector<std::string> measure_names(const std::vector<std::string>& stages);

/// Three significant digits, or all those before the point.
std::string number_text(double value);

}  // namespace descry::report
