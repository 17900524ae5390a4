#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "readers/formats.hpp"
#include "readers/preamble.hpp"

namespace descry {
namespace {

/// The first column that has a number in the first rows. One row would not do: a gap in it would
/// shift every point.
std::size_t first_number(Lines lines, char separator) {
  std::size_t first = SIZE_MAX;
  std::vector<std::string_view> cells;
  int rows = 0;
  do {
    lines.take_cells(separator, cells);
    const auto found =
        std::ranges::find_if(cells, [](auto cell) { return number_in(cell).has_value(); });
    if (cells.size() >= 3 && found != cells.end())
      first = std::min<std::size_t>(first, found - cells.begin());
  } while (first > 0 && ++rows < 100 && lines.next());
  return first;
}

/// Whether a row is the sum or the mean that a spreadsheet has under its columns.
bool is_summary(const std::vector<std::string_view>& cells) {
  constexpr std::array titles{"total", "sum", "mean", "average"};
  return std::ranges::count(titles, lower_case(cells.front())) > 0;
}

/// Collects the useful cells of the rows of an XYZ, CSV, TXT, ASC or PTS file.
class TextRows {
 public:
  std::vector<double> numbers;
  /// Of the columns kept; empty if they have no names.
  std::vector<Role> roles;

  /// `lines` is at the first row.
  TextRows(const Preamble& preamble, const Lines& lines,
           const std::vector<std::string_view>& first_row)
      : width_(preamble.roles.empty() ? first_row.size() : preamble.roles.size()),
        separator_(preamble.separator),
        may_be_split_(separator_ == ',' &&
                      lines.line().find_first_of(".\"") == std::string_view::npos),
        ends_in_text_(separator_ == ' ' && !number_in(first_row.back())) {
    const char sign = separator_ == ',' ? '"' : ',';
    may_hold_commas_ = lines.line().find(sign) != std::string_view::npos ||
                       lines.rest().find(sign) != std::string_view::npos;
    if (preamble.roles.empty()) {
      constexpr std::size_t most_unnamed = 16;
      for (std::size_t i = first_number(lines, separator_);
           i < width_ && kept_.size() < most_unnamed; ++i) {
        kept_.push_back({i, kept_.size() < 3});
      }
    }
    for (std::size_t i = 0; i < preamble.roles.size(); ++i) {
      if (preamble.roles[i] == Role::ignored) continue;
      kept_.push_back({i, preamble.roles[i] <= Role::z});
      roles.push_back(preamble.roles[i]);
    }
  }

  std::size_t columns() const { return kept_.size(); }

  void add(std::string_view line, const std::vector<std::string_view>& cells, const Lines& lines) {
    check_width(line, cells.size(), lines);
    for (const auto [index, is_position] : kept_) {
      const std::string_view cell = index < cells.size() ? cells[index] : "";
      const std::optional<double> number = cell.empty() ? NAN : number_in(cell);
      if (is_position) check_position(cell, number.has_value(), lines);
      numbers.push_back(number.value_or(NAN));
    }
  }

 private:
  struct Kept {
    std::size_t index;
    bool is_position;
  };
  static constexpr const char* split_advice =
      "; if commas both separate numbers and mark decimals, save the file with semicolons";

  void check_width(std::string_view line, std::size_t cells, const Lines& lines) const {
    if (cells == width_ || (ends_in_text_ && cells + 1 >= width_)) return;
    if (cells > width_) {
      throw lines.error(fmt::format("{} values where {} are expected{}", cells, width_,
                                    may_be_split_ ? split_advice : ""));
    }
    // A row with empty cells still has their separators, unlike one that was cut short.
    const auto present = separator_ == ' ' ? 0 : std::ranges::count(line, separator_);
    for (const auto [index, is_position] : kept_) {
      if (is_position && std::cmp_greater(index, present)) throw lines.error("too few values");
    }
  }

  void check_position(std::string_view cell, bool is_number, const Lines& lines) {
    if (!is_number) {
      throw lines.error(quoted_word(cell) + " is not a number; write it like 1234.5, with no unit");
    }
    if (!has_point_) has_point_ = cell.find('.') != std::string_view::npos;
    if (may_hold_commas_ && cell.find(',') != std::string_view::npos) with_comma_ = cell;
    if (has_point_ && !with_comma_.empty()) {
      throw lines.error(quoted_word(with_comma_) +
                        " is ambiguous among numbers with a decimal "
                        "point; use one decimal mark, and no thousands separator");
    }
    const bool is_half = cell == "-0" || (cell.size() > 1 && cell[0] == '0');
    if (may_be_split_ && is_half && !has_point_ && width_ > 3) {
      throw lines.error(quoted_word(cell) + " looks like half a number" + split_advice);
    }
  }

  std::vector<Kept> kept_;
  std::size_t width_;
  char separator_;
  /// Whether decimal commas may have been taken for separators.
  bool may_be_split_;
  /// Whether rows end in words, of which there may be any number.
  bool ends_in_text_;
  bool may_hold_commas_ = false, has_point_ = false;
  std::string_view with_comma_;
};

/// Whether a column is 0, 1, 2 and so on, or the same from 1.
bool counts_rows(const Column& column, std::size_t rows) {
  if (rows < 3 || (column[0] != 0 && column[0] != 1)) return false;
  for (std::size_t row = 1; row < rows; ++row) {
    if (column[row] != column[row - 1] + 1) return false;
  }
  return true;
}

}  // namespace

Mesh read_text_table(std::string_view bytes, const ReadOptions& options) {
  Lines lines(bytes);
  Preamble preamble = read_preamble(lines);
  if (preamble.separator == '\t' && preamble.roles.empty()) preamble.separator = ' ';
  std::vector<std::string_view> cells;
  Lines(lines).take_cells(preamble.separator, cells);
  if (cells.empty()) throw lines.error("fewer than three columns");
  TextRows rows(preamble, lines, cells);
  if (rows.columns() < 3) throw lines.error("fewer than three columns");

  do {
    const std::string_view line = lines.line();
    if (is_table_comment(line) || line == preamble.header) continue;
    lines.take_cells(preamble.separator, cells);
    if (cells.empty()) continue;
    if (const auto count = lone_count(cells); count && preamble.declared_points) {
      *preamble.declared_points += *count;  // The next scan of a PTS file.
      continue;
    }
    rows.add(line, cells, lines);
  } while (lines.next_or_comment());
  if (!cells.empty() && is_summary(cells)) {
    throw Error("the last row, " + quoted_word(cells.front()) + ", is not a point; delete it");
  }

  Table table{.rows = rows.numbers.size() / rows.columns()};
  if (preamble.declared_points > table.rows) throw cut_short(*preamble.declared_points);
  if (rows.roles.empty()) {
    std::vector<Column> columns = columns_of(rows.numbers, rows.columns());
    if (columns.size() > 3 && counts_rows(columns[0], table.rows)) columns.erase(columns.begin());
    table.add_unnamed(columns);
  } else {
    table.add_rows(rows.numbers, rows.roles);
  }
  return decode_table(std::move(table),
                      options.metres_per_unit ? options.metres_per_unit : preamble.metres_per_unit);
}

}  // namespace descry
