#pragma once

#include <string_view>

namespace descry::report {

/// The files in `page/`, which `Embed.cmake` compiles in.
extern const std::string_view page_markup, page_style, page_scripts;

}  // namespace descry::report
