#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace descry {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
/// Less the byte-order mark that Windows programs put first.
std::string_view unmarked(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// The finite number that the whole text spells, whatever the locale.
std::optional<double> to_number(std::string_view text);
/// Splits "7.5 mm" into the number and the unit, in lower case.
std::pair<std::optional<double>, std::string> quantity(std::string_view text);

/// Up to three of `known` that `name` may be a misspelling of, nearest first.
std::vector<std::string> near_matches(std::string_view name, const std::vector<std::string>& known);

/// The end of an error about an unknown name: `; did you mean "x"?`, or else the choices.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

/// Orders "view_2" before "view_10".
bool natural_less(std::string_view a, std::string_view b);

}  // namespace descry
