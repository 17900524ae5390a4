#pragma once

#include "evaluation/splits.hpp"

namespace descry {

/// The test objects of each trial in a file: a title line or a blank one, then an object a line.
std::vector<std::vector<Setting>> read_trials(const std::string& path);

/// Each trial tests its objects, and trains on all the others.
Splits trial_splits(const Data& data, const Members& members, const std::string& path);

}  // namespace descry
