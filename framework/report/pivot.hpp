#pragma once

#include <array>
#include <map>

#include "report/json.hpp"
#include "report/measures.hpp"
#include "report/report_spec.hpp"

namespace descry::report {

/// The axes, variants and stages that a `results.json` holds.
Vocabulary vocabulary_of(const Json& results);

/// The variants of a `results.json`, arranged as a figure asks. Where several fall into one cell,
/// the best stands for them.
class Pivot {
 public:
  /// The panels, the rows or the columns.
  struct Direction {
    std::vector<std::string> dimensions;
    /// For each place along it, a choice of each dimension; empty where a variant lacks that axis.
    std::vector<std::vector<std::string>> labels;
  };
  struct Cell {
    /// Positions in `variants`. There are several only under `mean_over`.
    std::vector<std::size_t> variants;
    int label = -1;
  };

  Pivot(const Json& results, const FigureSpec& spec);

  Direction panels, rows, columns;
  /// The figure's values, or else the study's metric.
  std::vector<Measure> measures;

  bool empty() const { return cells_.empty(); }
  /// Null where no variant falls.
  const Cell* at(std::size_t panel, std::size_t row, std::size_t column) const;
  std::optional<double> value(const Cell* cell, const Measure& measure) const;
  /// The cell's choice along an axis.
  std::string choice(const Cell* cell, const std::string& dimension) const;

  std::string title() const;
  /// The author's caption, and how the cells were filled.
  std::string caption() const;

 private:
  bool is_wanted(const Cell& entry) const;
  Direction direction(const Names& names, const std::vector<Cell>& entries,
                      std::vector<std::size_t>& places) const;
  Cell best_of(const std::vector<Cell>& entries);

  const Json& results_;
  const FigureSpec& spec_;
  Vocabulary known_;
  Measure criterion_;
  std::map<std::array<std::size_t, 3>, Cell> cells_;
  /// The dimensions along which some cell had a choice, and those that one is a mean over.
  std::vector<std::string> chosen_over_, averaged_over_;
};

}  // namespace descry::report
