#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <descry/cloud.hpp>

namespace descry::picture {

inline constexpr Colour white{255, 255, 255}, ink{30, 34, 40}, faint_ink{105, 112, 122};

struct Image {
  Image(int image_width, int image_height)
      : width(image_width), height(image_height), pixels(width * height, white) {}

  int width, height;
  std::vector<Colour> pixels;

  std::string png() const;
};

struct Spot {
  float x = 0, y = 0;
};

struct Area {
  float left = 0, top = 0, width = 0, height = 0;

  float right() const { return left + width; }
  float bottom() const { return top + height; }
};

/// A flat picture: an image for the many points, with boxes, lines and text over it.
struct Sheet {
  /// The image's pixels for each of the sheet's units.
  static constexpr int scale = 2;

  struct Box {
    Area area;
    Colour colour;
  };
  struct Line {
    std::vector<Spot> spots;
    Colour colour;
    float width = 1;
  };
  struct Label {
    /// On the baseline.
    Spot spot;
    std::string text;
    Colour colour = ink;
    float size = 13;
    /// The share of the text that lies left of the spot: 0, 0.5 or 1.
    float anchor = 0.5;
    bool is_bold = false;
  };

  Sheet(int sheet_width, int sheet_height)
      : width(sheet_width), height(sheet_height), image(scale * width, scale * height) {}

  int width, height;
  Image image;
  std::vector<Box> boxes;
  std::vector<Line> lines;
  std::vector<Label> labels;

  /// Makes the text valid and printable, and shortens it to about `room`.
  void write(Label label, float room = 1e6);
  /// As PNG or SVG, by the extension.
  void save(const std::filesystem::path& path) const;
};

/// Throws unless `Sheet::save` knows the extension.
void check_picture_name(const std::filesystem::path& path);
/// An estimate, since the viewer of an SVG file picks the font.
float text_width(const std::string& text, float size);
std::string base64(const std::string& bytes);

}  // namespace descry::picture

/// Paints the boxes, lines and labels of a sheet onto a copy of its image. It is in `canvas.so`.
extern "C" void descry_paint(const descry::picture::Sheet& sheet, descry::picture::Image& image);
