#pragma once

#include <descry/cloud.hpp>

#include "report/json.hpp"

namespace descry {

/// A cloud's size, centroid and bounds, in the coordinates of its file.
Json cloud_facts(const Cloud& cloud);

}  // namespace descry
