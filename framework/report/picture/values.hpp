#pragma once

#include "report/picture/panels.hpp"

namespace descry::picture {

/// The usual picture of a value that was made from `source`, a cloud or a mesh or nothing.
/// There are no panels for a type that a plugin added. Their titles are left to the caller.
std::vector<Panel> panels_of(const Value& value, const Value& source,
                             const std::vector<std::string>& classes);

/// A stage's own drawing. It lies over its source, unless it brings a cloud of its own.
Panel panel_of(Drawing drawing, const Value& value, const Value& source);

/// One panel of the children in place, if they are pieces of their parent; or else none.
std::vector<Panel> panels_of_pieces(const std::vector<std::pair<std::string, Value>>& children,
                                    const Value& parent);

}  // namespace descry::picture
