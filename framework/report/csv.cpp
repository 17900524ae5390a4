#include "report/csv.hpp"

#include <descry/text.hpp>

namespace descry {

std::string csv_field(std::string_view text) {
  const bool is_formula = trimmed(text).find_first_of("=+-@") == 0 && !to_number(text);
  if (!is_formula && text.find_first_of("\",;\t\r\n") == std::string_view::npos)
    return std::string(text);
  std::string field = is_formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace descry
