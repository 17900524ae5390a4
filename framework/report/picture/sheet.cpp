#include "report/picture/sheet.hpp"

#include <png.h>

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/dll/shared_library.hpp>
#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

#include "registry/installation.hpp"
#include "report/json.hpp"

namespace descry::picture {
namespace {

bool continues_character(char c) { return (c & 0xc0) == 0x80; }

std::string hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string svg_label(const Sheet::Label& label) {
  std::string text = boost::replace_all_copy(label.text, "&", "&amp;");
  boost::replace_all(text, "<", "&lt;");
  boost::replace_all(text, ">", "&gt;");
  const char* anchor = label.anchor == 0 ? "start" : label.anchor == 1 ? "end" : "middle";
  return fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" fill="{}" font-size="{}" text-anchor="{}"{}{}>{}</text>)"
      "\n",
      label.spot.x, label.spot.y, hex(label.colour), label.size, anchor,
      label.is_bold ? R"( font-weight="bold")" : "",
      label.colour == white ? "" : R"( stroke="#fff" stroke-width="3" paint-order="stroke")", text);
}

std::string svg_of(const Sheet& sheet) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="DejaVu Sans, sans-serif" )"
      R"(stroke-linejoin="round" stroke-linecap="round">)"
      "\n"
      R"(<image width="{0}" height="{1}" xlink:href="data:image/png;base64,{2}"/>)"
      "\n",
      sheet.width, sheet.height, base64(sheet.image.png()));
  for (const auto& [spots, colour, width] : sheet.lines) {
    text += fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="{}" points=")",
                        hex(colour), width);
    for (const auto [x, y] : spots) text += fmt::format("{:.1f},{:.1f} ", x, y);
    text += "\"/>\n";
  }
  for (const auto& [area, colour] : sheet.boxes) {
    text += fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}"/>)",
                        area.left, area.top, area.width, area.height, hex(colour)) +
            '\n';
  }
  for (const Sheet::Label& label : sheet.labels) text += svg_label(label);
  return text + "</svg>\n";
}

std::string png_of(const Sheet& sheet) try {
  static const boost::dll::shared_library canvas(builtin_plugin_folder() / "../canvas.so",
                                                 boost::dll::load_mode::rtld_now);
  Image painted = sheet.image;
  canvas.get<decltype(descry_paint)>("descry_paint")(sheet, painted);
  return painted.png();
} catch (const std::system_error& error) {
  throw Error(fmt::format("cannot draw a PNG picture; ask for SVG instead: {}", error.what()));
}

}  // namespace

std::string Image::png() const {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(width),
                   .height = static_cast<png_uint_32>(height),
                   .format = PNG_FORMAT_RGB,
                   .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    throw Error(fmt::format("cannot encode the picture: {}", header.message));
  }
  bytes.resize(size);
  return bytes;
}

void Sheet::write(Label label, float room) {
  std::string& text = label.text = Json::parse(json_text(label.text));
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, ' ');
  if (text_width(text, label.size) > room) {
    text.resize(std::min<std::size_t>(text.size(), 1000));
    while (!text.empty() && text_width(text + "…", label.size) > room) {
      while (continues_character(text.back())) text.pop_back();
      text.pop_back();
    }
    text += "…";
  }
  if (!text.empty()) labels.push_back(std::move(label));
}

void Sheet::save(const std::filesystem::path& path) const {
  write_file(path, lower_case(path.extension().string()) == ".svg" ? svg_of(*this) : png_of(*this));
}

void check_picture_name(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".png" || extension == ".svg") return;
  throw UsageError(fmt::format("cannot tell the format of the picture {}; end it in .png or .svg",
                               path.string()));
}

float text_width(const std::string& text, float size) {
  float ems = 0;
  for (const char c : text) {
    const bool is_narrow = std::string_view(" ijlft.,:;()'").find(c) != std::string_view::npos;
    const bool is_wide = c == 'm' || c == 'w' || c == '%' || (c >= 'A' && c <= 'Z');
    if (!continues_character(c)) ems += is_narrow ? 0.38F : is_wide ? 0.92F : 0.66F;
  }
  return ems * size;
}

std::string base64(const std::string& bytes) {
  namespace coder = boost::beast::detail::base64;
  std::string text(coder::encoded_size(bytes.size()), '\0');
  coder::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

}  // namespace descry::picture
