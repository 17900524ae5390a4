#include "readers/preamble.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "readers/formats.hpp"

namespace descry {
namespace {

/// A line, split in the way that gives the most numbers.
struct SplitLine {
  char separator = ' ';
  std::vector<std::string_view> cells;
  std::size_t numbers = 0, texts = 0;

  explicit SplitLine(std::string_view line) {
    std::vector<std::string_view> tried;
    for (const char candidate : separators) {
      if (candidate != ' ' && line.find(candidate) == std::string_view::npos) continue;
      Lines alone(line);
      if (alone.next_or_comment()) alone.take_cells(candidate, tried);
      const auto found = static_cast<std::size_t>(
          std::ranges::count_if(tried, [](auto cell) { return number_in(cell).has_value(); }));
      if (found > numbers || cells.empty()) {
        std::tie(separator, cells, numbers) = std::tie(candidate, tried, found);
      }
    }
    texts = cells.size() - numbers - std::ranges::count(cells, "");
  }
};

/// The columns that a line names.
struct ColumnNames {
  std::vector<Role> roles;
  std::optional<double> metres_per_unit;
  bool are_comment = false, mixes_units = false;

  ColumnNames() = default;
  ColumnNames(std::string_view line, char separator) {
    line.remove_prefix(std::min(line.find_first_not_of("#/% "), line.size()));
    Lines alone(line);
    std::vector<std::string_view> cells;
    if (alone.next()) alone.take_cells(separator, cells);
    for (const std::string_view cell : cells) add(lower_case(cell), separator);
  }

  /// Takes names such as `X`, `x (mm)`, `pos_x` and `Normal X`.
  void add(std::string cell, char separator) {
    static const std::map<std::string, std::string, std::less<>> synonyms{
        {"px", "x"},       {"py", "y"},         {"pz", "z"},         {"easting", "x"},
        {"northing", "y"}, {"elevation", "z"},  {"points_0", "x"},   {"points_1", "y"},
        {"points_2", "z"}, {"normals_0", "nx"}, {"normals_1", "ny"}, {"normals_2", "nz"}};
    const bool is_unit_of_last =
        separator == ' ' && (cell.starts_with('[') || cell.starts_with('('));
    std::ranges::replace_if(
        cell, [](char c) { return !std::islower(c & 255) && !std::isdigit(c & 255); }, ' ');
    Lines alone(cell);
    std::vector<std::string> words = alone.next() ? alone.words() : std::vector<std::string>{};
    const auto unit = words.empty() ? std::nullopt : metres_in(words.back());
    if (unit) words.pop_back();
    std::erase_if(words, [](const std::string& word) {
      return word == "pos" || word == "position" || word == "point" || word.starts_with("coord");
    });
    const std::string name = joined(words, "_");
    const auto synonym = synonyms.find(name);
    if (!is_unit_of_last)
      roles.push_back(role_of(synonym == synonyms.end() ? name : synonym->second));
    if (unit && !roles.empty() && roles.back() <= Role::z) {
      mixes_units |= metres_per_unit.value_or(*unit) != *unit;
      metres_per_unit = unit;
    }
  }

  auto known() const {
    return std::ranges::count_if(roles, [](Role role) { return role <= Role::nz; });
  }
};

ColumnNames names_in(std::string_view line) {
  ColumnNames best;
  for (const char separator : {';', '\t', '|', ',', ' '}) {
    if (ColumnNames names(line, separator); names.known() > best.known()) best = std::move(names);
  }
  return best;
}

/// Whether the row is `0,1,2`, as pandas names columns, above fractions.
bool numbers_its_columns(const SplitLine& row, std::string_view next_line) {
  std::size_t expected = 0;
  for (const std::string_view cell : row.cells) {
    if (!cell.empty() && cell != std::to_string(expected++)) return false;
  }
  return expected >= 3 && row.separator == ',' && next_line.find('.') != std::string_view::npos;
}

bool is_first_row(const SplitLine& row, Lines ahead, bool after_header) {
  if (row.cells.size() < 3 || row.numbers < (after_header ? 1 : 2)) return false;
  if (!ahead.next()) return after_header || row.numbers >= 3;
  if (row.texts == 0) return !numbers_its_columns(row, ahead.line());
  if (after_header) return true;
  // A title may hold numbers too, but is not followed by more of its kind. A damaged row must not
  // pass for one.
  const SplitLine next(ahead.line());
  const bool is_damaged =
      next.cells.size() == row.cells.size() && next.texts == 0 && row.texts == 1 &&
      row.separator == next.separator &&
      std::ranges::any_of(row.cells, [](auto cell) { return cell.find('.') != cell.npos; });
  return is_damaged || (next.numbers >= 3 && next.numbers == row.numbers && next.texts > 0);
}

/// The roles of a row's cells; none if the names are just words in a comment or a title.
std::vector<Role> roles_in(const SplitLine& row, const ColumnNames& names) {
  std::vector<Role> roles = names.roles;
  if (roles.empty()) return {};
  // R leaves out the name of its column of row names.
  if (roles.size() + 1 == row.cells.size() && row.cells[0] == "1") {
    roles.insert(roles.begin(), Role::ignored);
  }
  if (roles.size() == row.cells.size() || (row.separator != ' ' && !names.are_comment)) {
    require_position(roles, "header's columns");
    if (names.mixes_units) throw Error("x, y and z are in different units; convert them to one");
    return roles;
  }
  if (names.are_comment || roles[0] == Role::x || row.cells.size() == 3) return {};
  throw Error(fmt::format("the header has {} names for {} columns; put names with spaces in quotes",
                          roles.size(), row.cells.size()));
}

/// Under names such as `time,a,b,c`, nothing says which three columns are the position.
void refuse_unknown_header(std::string_view line, const SplitLine& row) {
  if (row.numbers <= 3 || row.separator == ' ') return;
  std::vector<std::string_view> cells;
  if (Lines alone(line); alone.next()) alone.take_cells(row.separator, cells);
  const auto is_name = [](auto cell) { return !cell.empty() && !std::isdigit(cell.back() & 255); };
  if (cells.size() == row.cells.size() && std::ranges::all_of(cells, is_name)) {
    throw Error("no x, y, z among the header's columns; give the position those names");
  }
}

}  // namespace

bool is_table_comment(std::string_view line) {
  if (line.starts_with(' ') || line.starts_with('\t')) line = trimmed(line);
  if (!line.starts_with('#')) return line.starts_with('%') || line.starts_with("//");
  return !number_in(line.substr(0, line.find_first_of(separators)));  // Such as #N/A.
}

std::optional<std::uint64_t> lone_count(const std::vector<std::string_view>& cells) {
  if (cells.size() != 1 || cells[0].size() > 15 ||
      cells[0].find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return std::stoull(std::string(cells[0]));
}

Preamble read_preamble(Lines& lines) {
  constexpr int most_lines = 1000;
  Preamble preamble;
  ColumnNames names;
  std::string_view last_text;
  for (int i = 0; i < most_lines && lines.next_or_comment(); ++i) {
    const std::string_view line = lines.line();
    const bool is_comment = is_table_comment(line);
    const SplitLine row(is_comment ? "" : line);
    if (is_first_row(row, lines, names.known() >= 3 && !names.are_comment)) {
      preamble.separator = row.separator;
      if (names.known() == 0) refuse_unknown_header(last_text, row);
      preamble.roles = roles_in(row, names);
      if (!preamble.roles.empty()) preamble.metres_per_unit = names.metres_per_unit;
      return preamble;
    }
    if (row.texts > 0) last_text = line;
    if (const auto count = lone_count(row.cells)) {
      preamble.declared_points = count;
    } else if (row.numbers == 2 && row.cells.size() == 2) {
      throw lines.error("fewer than three columns");
    } else if (ColumnNames found = names_in(line); found.known() >= (is_comment ? 3 : 2)) {
      names = std::move(found);
      names.are_comment = is_comment;
      preamble.header = line;
    }
  }
  throw Error(names.known() > 0 ? "no points"
                                : "no points: no row holds three numbers (and a manifest would "
                                  "need a column named path)");
}

bool has_rows_of_numbers(std::string_view start) {
  bool after_header = false;
  for (Lines lines(start); lines.next();) {
    const SplitLine row(lines.line());
    if (row.numbers >= 3 && (after_header || row.texts <= 1)) return true;
    after_header = names_in(lines.line()).known() >= 3;
  }
  return false;
}

}  // namespace descry
