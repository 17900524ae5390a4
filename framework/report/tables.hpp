#pragma once

#include "report/json.hpp"
#include "report/report_spec.hpp"
#include "report/table.hpp"

namespace descry::report {

/// The variants of a `results.json`, best first.
std::vector<const Json*> ranked(const Json& results);

Table ranking_table(const Json& results);
/// It has no rows if no variant meets the spec's `where`.
Table asked_table(const Json& results, const FigureSpec& spec);
/// The curves of `view_offset`.
Table view_offset_table(const Json& view_offset);

/// As in "words.size = 50"; a choice that is a word needs no axis before it.
std::string choice_label(const std::string& dimension, const std::string& choice);

}  // namespace descry::report
