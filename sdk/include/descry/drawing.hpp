#pragma once

#include <string>
#include <vector>

#include <descry/cloud.hpp>

namespace descry {

/// What a stage shows of its work, in the coordinates of a cloud.
struct Drawing {
  struct Points {
    std::vector<Vec3> positions;
    Colour colour;
    /// Relative to the dots of an ordinary cloud.
    float size = 1;
  };
  struct Line {
    std::vector<Vec3> positions;
    Colour colour;
  };
  struct Text {
    Vec3 position;
    std::string text;
    Colour colour;
  };

  std::vector<Points> points;
  std::vector<Line> lines;
  std::vector<Text> texts;
};

}  // namespace descry
