#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include <descry/cloud.hpp>

namespace descry::picture {

inline Colour mixed(Colour from, Colour to, float share) {
  const auto channel = [share = std::clamp(share, 0.F, 1.F)](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + share * (b - a)));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

/// Colours that are easy to tell apart, each dark enough for white text.
inline Colour category_colour(std::size_t index) {
  constexpr std::array<Colour, 10> colours{{{0, 114, 178},
                                            {213, 94, 0},
                                            {0, 148, 108},
                                            {186, 85, 160},
                                            {184, 134, 11},
                                            {106, 76, 190},
                                            {200, 40, 60},
                                            {30, 150, 175},
                                            {110, 130, 30},
                                            {140, 86, 75}}};
  return colours[index % colours.size()];
}

}  // namespace descry::picture
