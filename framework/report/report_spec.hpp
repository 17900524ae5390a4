#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <descry/setting.hpp>

namespace descry {

struct Experiment;

/// Throws at the first mistake in the experiment's `report:`. It needs no data.
void check_report(const Experiment& experiment);

namespace report {

/// Names are kept as settings, so that an error can point at one.
using Names = std::vector<Setting>;

/// A table or a chart: the variants, arranged along the study's dimensions.
struct FigureSpec {
  enum class Kind { table, lines, heat_map };

  Kind kind = Kind::table;
  std::string title, caption;
  /// A line chart has a line for each row, and its x in the columns.
  Names rows, columns, panels;
  Names values, relative;
  Names best_over, mean_over;
  /// Maps from a dimension to its wanted choices. A variant must meet one of them.
  std::vector<Setting> where;
  /// The value that picks the best variant of a cell, and the one that orders the rows.
  Setting by, sort;
};

struct ViewOffsetSpec {
  std::string attribute, distance = "squared", average = "median";
  /// Attributes in which the two views of a pair must agree.
  std::vector<std::string> same;
  /// Zero for an attribute that does not wrap around, and for bins chosen from the data.
  double period = 0, step = 0;
  int samples = 4000;
};

/// The `report:` of a study.
struct Spec {
  std::vector<FigureSpec> tables;
  /// Absent when the grids are to get their usual charts.
  std::optional<std::vector<FigureSpec>> charts;
  std::optional<ViewOffsetSpec> view_offset;
  int mistakes = 12;
  std::string predictions = "all";

  /// Checks the form, but not yet the names.
  explicit Spec(const Setting& report);
  std::vector<FigureSpec> figures() const;
};

/// What a `report:` may name.
struct Vocabulary {
  /// With their choices; `variant` is one of them.
  std::map<std::string, std::vector<std::string>> dimensions;
  std::vector<std::string> stages;

  void add_choice(const std::string& dimension, const std::string& choice);
  void add_stage(const std::string& id);
};

/// Names that the file with the `report:` knows are right too, so that a study still runs when
/// `--set`, `--only` or a file that extends it takes an axis or a variant away.
void check_names(const Spec& spec, const Vocabulary& known);

/// Equal as texts or as numbers.
bool is_same_choice(const std::string& a, const std::string& b);

}  // namespace report
}  // namespace descry
