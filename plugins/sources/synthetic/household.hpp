#pragma once

#include <string>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/random.hpp>

namespace descry {

/// In alphabetical order.
std::vector<std::string> household_classes();

/// A random object of a class, in metres, standing on z = 0 about the z axis.
Mesh household_object(const std::string& name, Random random);

}  // namespace descry
