#include "readers/lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include <fmt/core.h>

#include <descry/text.hpp>

namespace descry {

std::optional<double> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (end == word.end() && error == std::errc{}) return number;
  if (end == word.end() && error == std::errc::result_out_of_range) {
    return word.find('-', 1) == std::string_view::npos ? INFINITY : 0;
  }
  if (const std::size_t comma = word.find(','); comma != std::string_view::npos) {
    if (word.find('.') != std::string_view::npos) return std::nullopt;
    std::string with_point(word);
    with_point[comma] = '.';
    return number_in(with_point);
  }
  // A missing number as R, spreadsheets and Microsoft's C library write it.
  constexpr std::array missing{"na", "n/a", "#n/a", "null", "none"};
  if (std::ranges::count(missing, lower_case(word)) > 0 || word.starts_with("1.#") ||
      word.starts_with("-1.#")) {
    return NAN;
  }
  return std::nullopt;
}

std::string quoted_word(std::string_view word) {
  constexpr std::size_t longest = 40;
  std::string shown(word.substr(0, longest));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return fmt::format("\"{}{}\"", shown, word.size() > longest ? "..." : "");
}

Lines::Lines(std::string_view text)
    : text_(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)),
      line_break_(text.find('\n') == std::string_view::npos ? '\r' : '\n'),
      at_(text_.begin()),
      line_end_(at_),
      next_line_(at_) {}

bool Lines::next() {
  while (next_line_ != text_.end()) {
    at_ = next_line_;
    const auto* found = static_cast<const char*>(std::memchr(at_, line_break_, text_.end() - at_));
    line_end_ = found ? found : text_.end();
    next_line_ = found ? found + 1 : text_.end();
    const char* start = at_;
    if (more()) {
      at_ = start;  // A leading tab may stand for an empty cell.
      return true;
    }
  }
  return false;
}

double Lines::number() {
  more();
  double number = 0;
  const auto [end, status] = std::from_chars(at_, line_end_, number);
  if (status == std::errc{} && (end == line_end_ || is_blank(*end))) {
    at_ = end;
    return number;
  }
  const std::string_view text = word();
  if (const std::optional<double> unusual = number_in(text)) return *unusual;
  throw error(quoted_word(text) + " is not a number");
}

std::uint64_t Lines::count() {
  const double value = number();
  if (!(value >= 0 && value <= 0x1p53 && value == std::floor(value))) {
    throw error(fmt::format("expected a count, not {}", value));
  }
  return static_cast<std::uint64_t>(value);
}

std::vector<std::string> Lines::words() {
  std::vector<std::string> found;
  while (more()) found.push_back(lower_case(word()));
  return found;
}

Error Lines::error(std::string_view message) const {
  const auto number = 1 + std::count(text_.begin(), line_end_, line_break_);
  return Error{fmt::format("line {}: {}", number, message)};
}

}  // namespace descry
