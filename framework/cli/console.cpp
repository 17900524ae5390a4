#include "cli/console.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include "report/json.hpp"

namespace descry {
namespace {

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write the results: " + std::generic_category().message(errno));
  }
}

void print_json(const Json& json) { print(json_text(json) + '\n'); }

void tell(std::string_view text) { std::fputs((printable(text, true) + '\n').c_str(), stderr); }

std::string printable(std::string_view text, bool keep_lines) {
  std::string result;
  for (const char c : text) {
    const bool is_control = (c >= 0 && c < ' ') || c == '\x7f';
    const bool is_kept = !is_control || (keep_lines && (c == '\n' || c == '\t'));
    result += is_kept ? std::string(1, c) : fmt::format("\\x{:02x}", int{c});
  }
  return result;
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], width_of(printable(row[i])));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string cell = printable(row[i]);
      const std::string padding(widths[i] - width_of(cell), ' ');
      line += alignment[i] == 'r' ? padding + cell : cell + padding;
      line += "  ";
    }
    text += line.erase(line.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string percent(double fraction) { return fmt::format("{:.1f}%", 100 * fraction); }

std::string duration(double seconds) {
  const auto whole = static_cast<long>(seconds);
  if (whole >= 3600) return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
  if (whole >= 60) return fmt::format("{} min {} s", whole / 60, whole % 60);
  if (whole >= 1) return fmt::format("{:.1f} s", seconds);
  return fmt::format("{:.{}f} ms", 1e3 * seconds, seconds < 0.001 ? 2 : seconds < 0.1 ? 1 : 0);
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", count, singular)
                        : fmt::format("{} {}", count, plural);
}

}  // namespace descry
