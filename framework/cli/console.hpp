#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace descry {

/// Results go to standard output. A failed write is an error, so that no script gets half of them.
void print(std::string_view text);
void print_json(const nlohmann::ordered_json& json);
/// Progress, notes and errors go to standard error.
void tell(std::string_view text);

/// Spells out control characters, so that a user's text cannot steer the terminal.
std::string printable(std::string_view text, bool keep_lines = false);

/// Aligned columns; `alignment` has an `l` or an `r` for each.
std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

std::string percent(double fraction);
/// As in "3.2 ms", "41 s" or "2 min 5 s".
std::string duration(double seconds);
/// As in "1 sample" or "2 samples".
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

}  // namespace descry
