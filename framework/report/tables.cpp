#include "report/tables.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "report/pivot.hpp"

namespace descry::report {
namespace {

using Cells = std::vector<Table::Cell>;

void add_column(Table& table, Table::Column column, const Cells& cells) {
  table.columns.push_back(std::move(column));
  table.rows.resize(cells.size());
  for (std::size_t row = 0; row < cells.size(); ++row) table.rows[row].push_back(cells[row]);
}

Table::Cell cell_of(const Measure& measure, std::optional<double> value) {
  return {value ? measure.text(*value) : "", value};
}

/// The best of a measure's values in the whole table.
std::optional<double> best_value(const Pivot& pivot, const Measure& measure, int better) {
  std::optional<double> best;
  for (std::size_t row = 0; row < pivot.rows.labels.size(); ++row) {
    for (std::size_t column = 0; column < pivot.columns.labels.size(); ++column) {
      const std::optional<double> value = pivot.value(pivot.at(0, row, column), measure);
      if (value && (!best || better * *value > better * *best)) best = value;
    }
  }
  return best;
}

std::vector<std::size_t> row_order(const Pivot& pivot, const std::string& sort) {
  std::vector<std::size_t> order(pivot.rows.labels.size());
  std::iota(order.begin(), order.end(), 0);
  if (sort.empty()) return order;
  const Measure measure(sort);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t row) {
    const std::optional<double> value = pivot.value(pivot.at(0, row, 0), measure);
    return value && measure.better <= 0 ? -*value : value;
  });
  return order;
}

/// Builds the table of a `tables:` entry, column by column.
class TableMaker {
 public:
  TableMaker(const Json& results, const FigureSpec& spec)
      : spec_(spec), pivot_(results, spec), order_(row_order(pivot_, spec.sort.text)) {
    names_values_ =
        pivot_.measures.size() + spec.relative.size() > 1 || pivot_.columns.dimensions.empty();
  }

  Table make() {
    Table table{pivot_.title(), pivot_.caption()};
    const std::string& value = pivot_.measures.front().title;
    if (!names_values_ && lower_case(table.title).find(lower_case(value)) == std::string::npos) {
      table.caption = trimmed(table.caption + " The values are " + value + ".");
    }
    for (std::size_t i = 0; i < pivot_.rows.dimensions.size(); ++i) {
      const std::string& name = pivot_.rows.dimensions[i];
      std::vector<std::string> headings(pivot_.columns.dimensions.size() + (names_values_ ? 1 : 0));
      headings.back() = name;
      add_column(table, {headings, name, true},
                 cells([&](std::size_t row) { return Table::Cell{pivot_.rows.labels[row][i]}; }));
    }
    for (std::size_t column = 0; column < pivot_.columns.labels.size(); ++column) {
      for (const Measure& measure : pivot_.measures) add_values(table, column, measure);
      for (const Setting& name : spec_.relative) add_factors(table, column, Measure(name.text));
    }
    return table;
  }

 private:
  Cells cells(const std::function<Table::Cell(std::size_t)>& of_row) const {
    Cells made;
    std::ranges::transform(order_, std::back_inserter(made), of_row);
    return made;
  }

  Table::Column heading(std::size_t column, const std::string& title,
                        const std::string& key) const {
    Table::Column made;
    for (std::size_t i = 0; i < pivot_.columns.dimensions.size(); ++i) {
      made.headings.push_back(
          choice_label(pivot_.columns.dimensions[i], pivot_.columns.labels[column][i]));
    }
    std::vector<std::string> parts = made.headings;
    if (names_values_) {
      made.headings.push_back(title);
      parts.push_back(key);
    }
    std::erase(parts, "");
    made.key = joined(parts, " / ");
    return made;
  }

  void add_values(Table& table, std::size_t column, const Measure& measure) const {
    const std::optional<double> best = best_value(pivot_, measure, measure.better);
    const bool marks_best = measure.better != 0 && !measure.is_of_class() &&
                            order_.size() * pivot_.columns.labels.size() > 1;
    add_column(table, heading(column, measure.title, measure.name), cells([&](std::size_t row) {
                 const Pivot::Cell* cell = pivot_.at(0, row, column);
                 if (measure.unit.empty()) return Table::Cell{pivot_.choice(cell, measure.name)};
                 Table::Cell made = cell_of(measure, pivot_.value(cell, measure));
                 made.is_best = marks_best && made.value && made.value == best;
                 return made;
               }));
  }

  void add_factors(Table& table, std::size_t column, const Measure& measure) const {
    const double least = best_value(pivot_, measure, -1).value_or(0);
    const std::string title = spec_.relative.size() > 1 ? measure.title + ", factor" : "factor";
    add_column(table, heading(column, title, measure.name + " factor"), cells([&](std::size_t row) {
                 const auto value = pivot_.value(pivot_.at(0, row, column), measure);
                 if (!value || least <= 0) return Table::Cell{};
                 return Table::Cell{number_text(*value / least), *value / least};
               }));
  }

  const FigureSpec& spec_;
  Pivot pivot_;
  std::vector<std::size_t> order_;
  bool names_values_ = false;
};

/// Builds the ranking, column by column.
class RankingMaker {
 public:
  explicit RankingMaker(const Json& results) : results_(results), variants_(ranked(results)) {}

  Table make() {
    table_.title = "Ranking of " + results_["name"].get<std::string>();
    table_.caption = fmt::format(
        "{} samples in {} classes; {}. Intervals resample objects. = cannot be told from the best "
        "(paired test, 5% level); * best of its grid, chosen on the test data.",
        json_text(results_["samples"]), results_["classes"].size(),
        results_["protocol"].get<std::string>());
    add({{"rank"}, "rank"}, [](const Json& variant) {
      const bool is_tied = variant["tied_with_best"] && variant["rank"] != 1;
      return Table::Cell{json_text(variant["rank"]) + (is_tied ? " =" : "") +
                             (variant["chosen_on_test"] ? " *" : ""),
                         variant["rank"].get<double>()};
    });
    add({{"variant"}, "variant", true}, [](const Json& each) { return Table::Cell{each["name"]}; });
    for (const char* name : {"accuracy", "mean_recall", "macro_f1", "top3", "binary_rate",
                             "exact_rate", "false_positive_rate", "time"}) {
      add_measure(Measure(name));
    }
    for (const char* key : {"points_per_second", "p_value", "tied_with_best", "chosen_on_test",
                            "answers", "failures", "skipped"}) {
      add_data(key, [&](const Json& variant) { return Table::Cell{json_text(variant[key])}; });
    }
    add_data("family", [](const Json& variant) { return Table::Cell{variant["family"]}; });
    for (const auto& dimension : vocabulary_of(results_).dimensions) {
      if (dimension.first == "variant") continue;
      add_data(dimension.first, [&](const Json& variant) {
        return Table::Cell{variant["coordinates"].value(dimension.first, "")};
      });
    }
    return std::move(table_);
  }

 private:
  using CellOf = std::function<Table::Cell(const Json&)>;

  void add(Table::Column column, const CellOf& cell) {
    Cells cells;
    for (const Json* variant : variants_) cells.push_back(cell(*variant));
    if (std::ranges::all_of(cells, &std::string::empty, &Table::Cell::text)) return;
    add_column(table_, std::move(column), cells);
  }
  void add_data(const std::string& key, const CellOf& cell) { add({{}, key, false, true}, cell); }

  void add_measure(const Measure& measure) {
    const auto spread = [&](const Json& variant) {
      return variant.contains("spread") ? measure_spread(variant, measure.name) : std::nullopt;
    };
    const std::string key = measure.name == "time" ? "seconds_per_sample" : measure.name;
    add({{measure.title}, key}, [&](const Json& variant) {
      Table::Cell cell = cell_of(measure, measure.of(variant));
      if (spread(variant)) cell.text += fmt::format(" ± {:.1f}", 100 * *spread(variant));
      return cell;
    });
    add_data(key + "_spread", [&](const Json& each) { return cell_of(measure, spread(each)); });
    if (results_["metric"] != measure.name) return;
    for (const int end : {0, 1}) {
      add({{end == 0 ? "95% from" : "to"}, end == 0 ? "interval_low" : "interval_high"},
          [&](const Json& each) { return cell_of(measure, each["interval"][end].get<double>()); });
    }
  }

  static std::optional<double> measure_spread(const Json& variant, const std::string& name) {
    if (!variant["spread"].contains(name)) return std::nullopt;
    return variant["spread"][name].get<double>();
  }

  const Json& results_;
  std::vector<const Json*> variants_;
  Table table_;
};

}  // namespace

std::vector<const Json*> ranked(const Json& results) {
  std::vector<const Json*> variants(results["variants"].size());
  for (const Json& variant : results["variants"])
    variants[variant["rank"].get<std::size_t>() - 1] = &variant;
  return variants;
}

Table ranking_table(const Json& results) { return RankingMaker(results).make(); }

Table asked_table(const Json& results, const FigureSpec& spec) {
  return TableMaker(results, spec).make();
}

Table view_offset_table(const Json& view_offset) {
  Table table{"Descriptor distance against view offset"};
  for (const char* key : {"variant", "offset", "same_object", "same_class", "other_classes"})
    table.columns.push_back({{key}, key});
  for (const Json& curve : view_offset["curves"]) {
    for (const Json& point : curve["points"]) {
      table.rows.push_back({{curve["variant"]}});
      for (const Json& each : point)
        table.rows.back().push_back({each.is_null() ? "" : json_text(each)});
    }
  }
  return table;
}

std::string choice_label(const std::string& dimension, const std::string& choice) {
  const bool explains_itself =
      choice.empty() || dimension == "variant" || dimension == "class" ||
      (std::isalpha(static_cast<unsigned char>(choice.front())) != 0 && choice != "true" &&
       choice != "false" && choice != "none" && choice != "skip");
  return explains_itself ? choice : dimension + " = " + choice;
}

}  // namespace descry::report
