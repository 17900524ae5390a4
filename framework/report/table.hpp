#pragma once

#include <optional>
#include <string>
#include <vector>

namespace descry::report {

/// A table, ready to be written in any format.
struct Table {
  struct Column {
    /// From the top down, and as many in each column. Neighbours that begin alike share a heading.
    std::vector<std::string> headings;
    /// Its name in the CSV file.
    std::string key;
    bool is_text = false, is_csv_only = false;
  };
  struct Cell {
    std::string text;
    /// Rates as fractions and times in seconds, for the CSV file.
    std::optional<double> value;
    bool is_best = false;
  };
  struct Heading {
    std::string text;
    std::size_t span = 1;
  };

  std::string title, caption;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;

  /// Without the columns that only a program would read.
  Table for_reading() const;
  std::vector<std::vector<Heading>> heading_rows() const;

  std::string csv() const;
  std::string markdown() const;
  std::string latex() const;
};

}  // namespace descry::report
