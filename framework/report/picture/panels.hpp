#pragma once

#include <variant>

#include <descry/features.hpp>

#include "report/picture/scene.hpp"

namespace descry::picture {

/// Classes with their probabilities, likeliest first.
using Chances = std::vector<std::pair<std::string, float>>;

struct Panel {
  std::string title, note;
  std::variant<Scene, Vector, Matrix, Chances> content;
};

/// As many as stay legible on one sheet.
inline constexpr std::size_t most_panels = 24;

/// The panels side by side, under a heading.
Sheet sheet_of(const std::string& heading, const std::vector<Panel>& panels,
               const std::optional<View>& view);

}  // namespace descry::picture
