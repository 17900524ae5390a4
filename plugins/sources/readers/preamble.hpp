#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "readers/lines.hpp"
#include "readers/table.hpp"

namespace descry {

/// Between the cells of a row; a space stands for any run of blanks.
constexpr std::string_view separators = ";\t| ,";

/// What the start of a table in text says about its rows.
struct Preamble {
  char separator = ' ';
  /// One for each cell of a row. Empty if no header names the columns.
  std::vector<Role> roles;
  /// From a header such as `X [mm]`.
  std::optional<double> metres_per_unit;
  /// From a line with a lone count, as in PTS.
  std::optional<std::uint64_t> declared_points;
  /// The header's line, which comes again where files were joined.
  std::string_view header;
};

/// Reads past titles, comments and a header, and leaves `lines` at the first row of numbers.
Preamble read_preamble(Lines& lines);

bool is_table_comment(std::string_view line);

/// The count that a row of one cell holds.
std::optional<std::uint64_t> lone_count(const std::vector<std::string_view>& cells);

/// Whether a file that starts with this text has rows of numbers, rather than notes or names.
bool has_rows_of_numbers(std::string_view start);

}  // namespace descry
