#pragma once

#include "tabletop/facets.hpp"
#include "tabletop/sight.hpp"

namespace descry {

/// Joins facets into objects, and gives each voxel its object's number, which is below the count of
/// voxels. Facets that are about `gap` apart or less are in contact.
std::vector<std::uint32_t> group_facets(const Surface& surface, const Facets& facets,
                                        const Sight& sight, const Plane& table, float voxel,
                                        float gap);

}  // namespace descry
