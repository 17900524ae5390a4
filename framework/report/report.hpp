#pragma once

#include "report/json.hpp"
#include "report/out_folder.hpp"
#include "report/report_spec.hpp"

namespace descry::report {

/// Every file that an evaluation with this spec writes.
std::vector<std::string> file_names(const Spec& spec);

/// The page and the tables: all that follows from a `results.json`.
std::vector<OutFile> drawn_files(const Json& results, const Spec& spec);

/// The text of a `results.json`, if this version can draw it. `name` is for the error.
Json parse_results(const std::string& text, const std::string& name);

}  // namespace descry::report
