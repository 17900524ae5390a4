#include "report/table.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "report/csv.hpp"

namespace descry::report {
namespace {

constexpr std::size_t rows_on_a_page = 40;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>|&~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += is_control(c) ? ' ' : c;
  }
  return escaped;
}

std::string latex_text(std::string_view text) {
  // Brackets and stars are braced because `\\` would take them as its options.
  static const std::map<char, std::string_view> spelling{{'\\', "\\textbackslash{}"},
                                                         {'~', "\\textasciitilde{}"},
                                                         {'^', "\\textasciicircum{}"},
                                                         {'<', "\\textless{}"},
                                                         {'>', "\\textgreater{}"},
                                                         {'|', "\\textbar{}"},
                                                         {'"', "\\texttt{\"}"},
                                                         {'`', "\\textasciigrave{}"},
                                                         {'[', "{[}"},
                                                         {']', "{]}"},
                                                         {'*', "{*}"}};
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) escaped += '\\';
    if (c == '-' && escaped.ends_with('-')) escaped += "{}";
    const auto special = spelling.find(c);
    escaped += special != spelling.end() ? std::string(special->second)
                                         : std::string(1, is_control(c) ? ' ' : c);
  }
  return escaped;
}

std::string latex_heading(const Table& table) {
  std::string text;
  const auto heading_rows = table.heading_rows();
  for (const std::vector<Table::Heading>& row : heading_rows) {
    std::vector<std::string> cells;
    std::string rules;
    std::size_t column = 1;
    for (const auto& [heading, span] : row) {
      cells.push_back(
          span == 1 ? latex_text(heading)
                    : fmt::format("\\multicolumn{{{}}}{{c}}{{{}}}", span, latex_text(heading)));
      if (span > 1 && !heading.empty())
        rules += fmt::format(" \\cmidrule(lr){{{}-{}}}", column, column + span - 1);
      column += span;
    }
    text += fmt::format("{} \\\\{}\n", joined(cells, " & "), rules);
  }
  return "\\toprule\n" + text + "\\midrule\n";
}

}  // namespace

Table Table::for_reading() const {
  Table table{title, caption, {}, std::vector<std::vector<Cell>>(rows.size())};
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].is_csv_only) continue;
    table.columns.push_back(columns[column]);
    for (std::size_t row = 0; row < rows.size(); ++row)
      table.rows[row].push_back(rows[row][column]);
  }
  return table;
}

std::vector<std::vector<Table::Heading>> Table::heading_rows() const {
  std::vector<std::vector<Heading>> levels(columns.front().headings.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    bool is_shared = i > 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      const std::string& text = columns[i].headings[level];
      is_shared = is_shared && level + 1 < levels.size() && text == levels[level].back().text;
      if (is_shared) {
        ++levels[level].back().span;
      } else {
        levels[level].push_back({text});
      }
    }
  }
  return levels;
}

std::string Table::csv() const {
  std::vector<std::string> fields;
  fields.reserve(columns.size());
  for (const Column& column : columns) fields.push_back(csv_field(column.key));
  std::string text = joined(fields, ",") + '\n';
  for (const std::vector<Cell>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      fields[i] = row[i].value ? fmt::format("{:.9g}", *row[i].value) : csv_field(row[i].text);
    text += joined(fields, ",") + '\n';
  }
  return text;
}

std::string Table::markdown() const {
  const Table table = for_reading();
  std::string names = "|", rules = "|", body;
  for (Column column : table.columns) {
    std::erase(column.headings, "");
    names += fmt::format(" {} |", markdown_text(joined(column.headings)));
    rules += column.is_text ? ":---|" : "---:|";
  }
  for (const std::vector<Cell>& row : table.rows) {
    for (const Cell& cell : row)
      body += fmt::format("| {0}{1}{0} ", cell.is_best ? "**" : "", markdown_text(cell.text));
    body += "|\n";
  }
  return fmt::format("**{}.** {}\n\n{}\n{}\n{}", markdown_text(trimmed(title)),
                     markdown_text(caption), names, rules, body);
}

std::string Table::latex() const {
  const Table table = for_reading();
  std::string alignment, body;
  for (const Column& column : table.columns) alignment += column.is_text ? 'l' : 'r';
  for (const std::vector<Cell>& row : table.rows) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (const Cell& cell : row)
      cells.push_back(cell.is_best ? "\\textbf{" + latex_text(cell.text) + "}"
                                   : latex_text(cell.text));
    body += joined(cells, " & ") + " \\\\\n";
  }
  const std::string words = latex_text(title + ". " + caption), heading = latex_heading(table);
  if (rows.size() > rows_on_a_page) {
    return fmt::format(
        "% Needs \\usepackage{{booktabs,longtable}}\n\\begin{{longtable}}{{{0}}}\n"
        "\\caption{{{1}}} \\\\\n{2}\\endfirsthead\n{2}\\endhead\n{3}\\bottomrule\n"
        "\\end{{longtable}}\n",
        alignment, words, heading, body);
  }
  return fmt::format(
      "% Needs \\usepackage{{booktabs}}\n\\begin{{table}}\n\\centering\n\\caption{{{1}}}\n"
      "\\begin{{tabular}}{{{0}}}\n{2}{3}\\bottomrule\n\\end{{tabular}}\n\\end{{table}}\n",
      alignment, words, heading, body);
}

}  // namespace descry::report
