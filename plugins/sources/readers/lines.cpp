#include "readers/lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include <fmt/core.h>

#include <descry/text.hpp>

namespace descry {
namespace {

const char* closing_quote(const char* at, const char* end) {
  while ((at = std::find(at, end, '"')) != end && at + 1 != end && at[1] == '"') at += 2;
  return at;
}

/// Kept apart from `number_in`, which runs for every cell.
[[gnu::noinline]] std::optional<double> unusual_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("++")) return number_in(word.substr(1));
  if (constexpr std::string_view minus = "\u2212"; word.starts_with(minus)) {
    return number_in('-' + std::string(word.substr(minus.size())));
  }
  double number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (end == word.end() && error == std::errc::result_out_of_range) {
    return word.find('-', 1) == std::string_view::npos ? INFINITY : 0;
  }
  if (const std::size_t comma = word.find(','); comma != std::string_view::npos) {
    if (word.find('.') != std::string_view::npos || word.ends_with(',')) return std::nullopt;
    std::string with_point(word);
    with_point[comma] = '.';
    return number_in(with_point);
  }
  // A missing number as R, spreadsheets and Microsoft's C library write it.
  constexpr std::array missing{"na",      "n/a",     "null",  "none",  "#n/a",
                               "#div/0!", "#value!", "#num!", "#ref!", "#name?"};
  if (std::ranges::count(missing, lower_case(word)) > 0 || word.starts_with("1.#") ||
      word.starts_with("-1.#")) {
    return NAN;
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> number_in(std::string_view word) {
  double number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  return end == word.end() && error == std::errc{} ? number : unusual_number(word);
}

std::string printable(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return text.size() > longest ? shown + "..." : shown;
}

std::string quoted_word(std::string_view word) { return '"' + printable(word) + '"'; }

Lines::Lines(std::string_view text)
    : text_(unmarked(text)),
      line_break_(text.find('\n') == std::string_view::npos ? '\r' : '\n'),
      at_(text_.begin()),
      line_end_(at_),
      next_line_(at_) {}

void Lines::end_line_from(const char* position) {
  const auto* found =
      static_cast<const char*>(std::memchr(position, line_break_, text_.end() - position));
  line_end_ = found ? found : text_.end();
  next_line_ = found ? found + 1 : text_.end();
}

bool Lines::next_or_comment() {
  while (next_line_ != text_.end()) {
    at_ = next_line_;
    end_line_from(at_);
    if (!std::all_of(at_, line_end_, is_blank)) return true;
  }
  return false;
}

bool Lines::next() {
  while (next_or_comment()) {
    if (*std::find_if_not(at_, line_end_, is_blank) != '#') return true;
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
  if (value < 0 || value > 0x1p53 || value != std::floor(value)) {
    throw error(fmt::format("expected a count, not {}", value));
  }
  return static_cast<std::uint64_t>(value);
}

std::vector<std::string> Lines::words() {
  std::vector<std::string> found;
  while (more()) found.push_back(lower_case(word()));
  return found;
}

void Lines::take_cells(char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  const bool by_blanks = separator == ' ';
  const auto add = [&](const char* first, const char* last) {
    while (first != last && is_blank(*first)) ++first;
    while (first != last && is_blank(last[-1])) --last;
    cells.emplace_back(first, last);
  };
  while (by_blanks ? more() : at_ != line_end_) {
    while (at_ != line_end_ && *at_ == ' ') ++at_;
    const char *start = at_, *closing = nullptr;
    if (at_ != line_end_ && *at_ == '"') {
      closing = closing_quote(at_ + 1, text_.end());
      if (closing == text_.end()) closing = nullptr;  // Then it is a character like any other.
      if (closing) at_ = closing;
      if (at_ >= line_end_) end_line_from(at_);
    }
    at_ = by_blanks ? std::find_if(at_, line_end_, [](char c) { return is_blank(c); })
                    : std::find(at_, line_end_, separator);
    if (closing && std::all_of(closing + 1, at_, is_blank)) {
      add(start + 1, closing);
    } else {
      add(start, at_);
    }
    if (at_ != line_end_) ++at_;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

Error Lines::error(std::string_view message) const {
  const auto number = 1 + std::count(text_.begin(), line_end_, line_break_);
  return Error{fmt::format("line {}: {}", number, message)};
}

}  // namespace descry
