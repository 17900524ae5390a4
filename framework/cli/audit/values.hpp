#pragma once

#include <optional>
#include <string>

#include <descry/geometry.hpp>

namespace descry::audit {

/// The length that must be the same for every sample, if the value has one.
std::optional<std::size_t> fixed_length(const Value& value);

/// What breaks the promises of the value's type, as in "gave a keypoint outside the cloud"; empty
/// if nothing does. `cloud` is the one that it was made from.
std::string malformation(const Value& value, const Cloud& cloud);

/// How far the result for a rotated cloud is from the first, or from the first rotated, as a
/// fraction: 0 if they agree, and 1 if they cannot be matched. Nothing for an unknown type.
std::optional<double> rotation_change(const Value& first, const Value& second,
                                      const Rotation& rotation);

}  // namespace descry::audit
