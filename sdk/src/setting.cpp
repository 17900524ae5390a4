#include <algorithm>

#include <fmt/core.h>

#include <descry/setting.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

std::string_view line_of(std::string_view text, int line) {
  for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

std::string quoted_if_needed(const std::string& text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+- ";
  if (!text.empty() && text.find_first_not_of(plain) == std::string::npos &&
      trimmed(text) == text && text != "-" && !text.starts_with("- ") && !text.starts_with("---") &&
      !text.starts_with("...") && lower_case(text) != "null") {
    return text;
  }
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result +=
        static_cast<unsigned char>(c) < ' ' ? fmt::format("\\x{:02x}", int{c}) : std::string(1, c);
  }
  return result + '"';
}

}  // namespace

UsageError Place::error(const std::string& message) const {
  if (!document) return UsageError{message};
  if (line == 0) return UsageError{fmt::format("{}: {}", document->name, message)};
  // A long line is shown only around the column.
  constexpr std::size_t reach = 120;
  std::string_view shown = line_of(document->text, line);
  const std::size_t at = std::min<std::size_t>(std::max(column, 1) - 1, shown.size());
  const std::size_t start = at > reach ? at - reach : 0;
  shown = shown.substr(start, 2 * reach);
  std::string margin;
  for (const char c : shown.substr(0, at - start)) {
    const bool continues_character = (c & 0xc0) == 0x80;
    if (!continues_character) margin += c == '\t' ? '\t' : ' ';
  }
  return UsageError{fmt::format("{}:{}:{}: {}\n  {}\n  {}^", document->name, line, column, message,
                                shown, margin)};
}

Setting Setting::of(std::string text) {
  Setting setting;
  setting.form = Form::text;
  setting.text = std::move(text);
  return setting;
}

Setting Setting::list(std::vector<Setting> items) {
  Setting setting;
  setting.form = Form::list;
  setting.items = std::move(items);
  return setting;
}

Setting Setting::map() {
  Setting setting;
  setting.form = Form::map;
  return setting;
}

const Setting* Setting::find(std::string_view name) const {
  if (form != Form::map) return nullptr;
  const auto found = std::ranges::find(items, name, &Setting::key);
  return found == items.end() ? nullptr : &*found;
}

void Setting::set(std::string name, Setting value) {
  form = Form::map;
  value.key = std::move(name);
  const auto found = std::ranges::find(items, value.key, &Setting::key);
  (found == items.end() ? items.emplace_back() : *found) = std::move(value);
}

std::string Setting::yaml() const {
  if (form == Form::empty) return "null";
  if (form == Form::text) return quoted_if_needed(text);
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const Setting& item : items) {
    parts.push_back(form == Form::map ? quoted_if_needed(item.key) + ": " + item.yaml()
                                      : item.yaml());
  }
  return form == Form::map ? "{" + joined(parts) + "}" : "[" + joined(parts) + "]";
}

}  // namespace descry
