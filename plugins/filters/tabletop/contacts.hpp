#pragma once

#include "tabletop/facets.hpp"

namespace descry {

/// Two facets that come near each other.
struct Contact {
  std::uint32_t a, b;
  /// Grows with the length of their border.
  float strength;
  /// Whether the border is neither a sharp concave crease nor a step.
  bool soft;
};

/// The contacts over about `gap` or less, strongest first.
std::vector<Contact> find_contacts(const Surface& surface, const Facets& facets, float voxel,
                                   float gap);

}  // namespace descry
