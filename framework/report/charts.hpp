#pragma once

#include "report/json.hpp"
#include "report/report_spec.hpp"

namespace descry::report {

/// The charts that the spec asks for, or else the usual ones of each grid, as the page draws them.
/// `page/types.js` describes them.
Json charts_of(const Json& results, const Spec& spec);

}  // namespace descry::report
