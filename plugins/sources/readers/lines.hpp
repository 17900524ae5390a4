#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <descry/error.hpp>

namespace descry {

/// The number that the whole word spells, with a decimal point or comma; perhaps NaN or infinite.
std::optional<double> number_in(std::string_view word);

/// A piece of a file, made short and printable for an error.
std::string printable(std::string_view text);
/// The same, in quotes.
std::string quoted_word(std::string_view word);

/// Walks through a text line by line, and through each line word by word.
class Lines {
 public:
  /// Passes over a byte-order mark.
  explicit Lines(std::string_view text);

  /// Moves to the next line that is neither blank nor a `#` comment; false at the end.
  bool next();
  /// The same, but stops at comments too.
  bool next_or_comment();
  /// What has not been taken of this line.
  std::string_view line() const { return {at_, line_end_}; }
  /// The bytes after this line.
  std::string_view rest() const { return {next_line_, text_.end()}; }
  /// Whether the line has another word before any comment.
  bool more() {
    while (at_ != line_end_ && is_blank(*at_)) ++at_;
    return at_ != line_end_ && *at_ != '#';
  }
  /// Drops the first characters of `line()`.
  void skip(std::size_t characters) { at_ += characters; }

  // Each of these takes a word, and fails if there is none.
  std::string_view word() {
    if (!more()) throw error("too few values");
    const char* start = at_;
    while (at_ != line_end_ && !is_blank(*at_)) ++at_;
    return {start, at_};
  }
  double number();
  /// A whole number that is not negative.
  std::uint64_t count();

  /// The words left in the line, in lower case.
  std::vector<std::string> words();
  /// Takes the rest of the line as a row of CSV, less any empty cells at its end. A space as the
  /// separator stands for any run of blanks. A cell in quotes loses them, and may go on over
  /// several lines; quotes doubled inside it stay doubled.
  void take_cells(char separator, std::vector<std::string_view>& cells);

  /// The message behind "line N: ".
  Error error(std::string_view message) const;

 private:
  static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

  void end_line_from(const char* position);

  std::string_view text_;
  char line_break_;
  const char *at_, *line_end_, *next_line_;
};

}  // namespace descry
