#pragma once

#include "report/json.hpp"

namespace descry {

/// The results for a terminal: a ranking, or for one variant its figures class by class.
std::string results_text(const Json& results);

}  // namespace descry
