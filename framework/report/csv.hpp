#pragma once

#include <string>
#include <string_view>

namespace descry {

/// A user's text as one CSV field. One that a spreadsheet would run as a formula gets a leading
/// apostrophe, which is how spreadsheets mark text.
std::string csv_field(std::string_view text);

}  // namespace descry
