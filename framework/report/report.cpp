#include "report/report.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "report/charts.hpp"
#include "report/page_parts.hpp"
#include "report/tables.hpp"

namespace descry::report {
namespace {

std::string table_name(std::size_t index) { return fmt::format("table-{}", index + 1); }

void add_formats(std::vector<OutFile>& files, const std::string& name, const Table& table) {
  const bool is_empty = table.rows.empty();
  files.push_back({name + ".csv", is_empty ? "" : table.csv()});
  files.push_back({name + ".md", is_empty ? "" : table.markdown()});
  files.push_back({name + ".tex", is_empty ? "" : table.latex()});
}

Json table_for_page(const Table& table, const std::string& name) {
  Json json{{"title", table.title},      {"caption", table.caption}, {"file", name},
            {"headings", Json::array()}, {"is_text", Json::array()}, {"rows", Json::array()}};
  if (table.rows.empty()) return json;
  for (const std::vector<Table::Heading>& row : table.heading_rows()) {
    Json& headings = json["headings"].emplace_back();
    for (const auto& [text, span] : row) headings.push_back({{"text", text}, {"span", span}});
  }
  for (const Table::Column& column : table.columns) json["is_text"].push_back(column.is_text);
  for (const std::vector<Table::Cell>& row : table.rows) {
    Json& cells = json["rows"].emplace_back();
    for (const Table::Cell& cell : row)
      cells.push_back({{"text", cell.text}, {"is_best", cell.is_best}});
  }
  return json;
}

/// Users' text enters the page only as JSON, where no `<` is left to end the script element.
std::string page_of(const Json& data) {
  std::string page(page_markup);
  boost::replace_first(page, "/* style */", page_style);
  boost::replace_first(page, "/* scripts */", page_scripts);
  boost::replace_first(page, "/* data */",
                       boost::replace_all_copy(json_text(data), "<", "\\u003c"));
  return page;
}

}  // namespace

std::vector<std::string> file_names(const Spec& spec) {
  std::vector<OutFile> files{{"results.json"}, {"report.html"}};
  add_formats(files, "ranking", {});
  for (std::size_t i = 0; i < spec.tables.size(); ++i) add_formats(files, table_name(i), {});
  if (spec.view_offset) files.push_back({"view-offset.csv"});
  if (spec.predictions != "none") files.push_back({"predictions.csv"});
  std::vector<std::string> names;
  std::ranges::transform(files, std::back_inserter(names), &OutFile::name);
  return names;
}

std::vector<OutFile> drawn_files(const Json& results, const Spec& spec) {
  std::vector<OutFile> files;
  add_formats(files, "ranking", ranking_table(results));
  Json data{{"results", results}, {"charts", charts_of(results, spec)}, {"tables", Json::array()}};
  for (std::size_t i = 0; i < spec.tables.size(); ++i) {
    const Table table = asked_table(results, spec.tables[i]);
    add_formats(files, table_name(i), table);
    data["tables"].push_back(table_for_page(table, table_name(i)));
  }
  if (spec.view_offset && results.contains("view_offset"))
    files.push_back({"view-offset.csv", view_offset_table(results["view_offset"]).csv()});
  files.push_back({"report.html", page_of(data)});
  return files;
}

}  // namespace descry::report
