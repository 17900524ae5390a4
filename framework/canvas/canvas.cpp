#include <cairo.h>

#include "report/picture/sheet.hpp"

namespace descry::picture {
namespace {

void set_colour(cairo_t* pen, Colour colour) {
  cairo_set_source_rgb(pen, colour.red / 255., colour.green / 255., colour.blue / 255.);
}

void paint_label(cairo_t* pen, const Sheet::Label& label) {
  cairo_select_font_face(pen, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                         label.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(pen, label.size);
  cairo_text_extents_t extents;
  cairo_text_extents(pen, label.text.c_str(), &extents);
  cairo_move_to(pen, label.spot.x - label.anchor * extents.x_advance, label.spot.y);
  cairo_text_path(pen, label.text.c_str());
  if (label.colour != white) {
    set_colour(pen, white);
    cairo_set_line_width(pen, 3);
    cairo_stroke_preserve(pen);
  }
  set_colour(pen, label.colour);
  cairo_fill(pen);
}

void paint(cairo_t* pen, const Sheet& sheet) {
  cairo_scale(pen, Sheet::scale, Sheet::scale);
  cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
  for (const auto& [spots, colour, width] : sheet.lines) {
    for (const auto [x, y] : spots) cairo_line_to(pen, x, y);
    set_colour(pen, colour);
    cairo_set_line_width(pen, width);
    cairo_stroke(pen);
  }
  for (const auto& [area, colour] : sheet.boxes) {
    cairo_rectangle(pen, area.left, area.top, area.width, area.height);
    set_colour(pen, colour);
    cairo_fill(pen);
  }
  for (const Sheet::Label& label : sheet.labels) paint_label(pen, label);
}

}  // namespace
}  // namespace descry::picture

void descry_paint(const descry::picture::Sheet& sheet, descry::picture::Image& image) {
  std::vector<std::uint32_t> words;
  words.reserve(image.pixels.size());
  for (const auto [red, green, blue] : image.pixels) words.push_back(red << 16 | green << 8 | blue);
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(words.data()), CAIRO_FORMAT_RGB24, image.width, image.height,
      4 * image.width);
  cairo_t* pen = cairo_create(surface);
  descry::picture::paint(pen, sheet);
  cairo_destroy(pen);
  cairo_surface_destroy(surface);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(words[i] >> shift); };
    image.pixels[i] = {byte(16), byte(8), byte(0)};
  }
}
