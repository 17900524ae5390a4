#include "readers/png.hpp"

#include <png.h>

#include <bit>
#include <cstring>

#include <fmt/core.h>

#include "readers/formats.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

/// libpng's full interface, since the simplified one applies gamma to what are really depths.
class PngFile {
 public:
  explicit PngFile(std::string_view bytes) : rest_(bytes) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep out, std::size_t size) {
      std::string_view& rest = static_cast<PngFile*>(png_get_io_ptr(png))->rest_;
      if (size > rest.size()) png_error(png, "the file is cut short");
      std::memcpy(out, rest.data(), size);
      rest.remove_prefix(size);
    });
  }
  PngFile(const PngFile&) = delete;
  PngFile& operator=(const PngFile&) = delete;
  ~PngFile() { png_destroy_read_struct(&png_, &info_, nullptr); }

  GreyImage read(bool as_depth) {
    constexpr double best_ratio = 1032;  // Of the deflate algorithm.
    const double most_bits = 8 * best_ratio * static_cast<double>(rest_.size());
    guarded([&] { png_read_info(png_, info_); });
    const int bits = png_get_bit_depth(png_, info_), colour = png_get_color_type(png_, info_);
    if (as_depth && (bits != 16 || colour != PNG_COLOR_TYPE_GRAY)) {
      throw Error(fmt::format("{}-bit {} image, not 16-bit depth; save the sensor's own depths",
                              bits, colour == PNG_COLOR_TYPE_GRAY ? "grey" : "colour"));
    }
    GreyImage image{png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    const std::size_t size = image.width * image.height;
    if (size > most_points || static_cast<double>(size) * bits > most_bits) {
      throw cut_short(size, "pixels");
    }
    image.pixels.resize(size);
    std::vector<png_bytep> rows;
    for (std::size_t row = 0; row < image.height; ++row) {
      rows.push_back(reinterpret_cast<png_bytep>(&image.pixels[row * image.width]));
    }
    guarded([&] {
      png_set_expand_16(png_);
      png_set_strip_alpha(png_);
      if ((colour & PNG_COLOR_MASK_COLOR) != 0) png_set_rgb_to_gray(png_, 1, -1, -1);
      if (std::endian::native == std::endian::little) png_set_swap(png_);
      png_read_image(png_, rows.data());
    });
    return image;
  }

 private:
  /// libpng fails by jumping back here, so `calls` may own nothing.
  void guarded(const auto& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw Error("damaged PNG: " + failure_);
    calls();
  }
  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngFile*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  std::string_view rest_;
  std::string failure_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail,
                                            [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

bool is_depth_png(std::string_view start) {
  constexpr std::size_t bits_at = 24, colour_at = 25;
  return start.size() > colour_at && start[bits_at] == 16 &&
         start[colour_at] == PNG_COLOR_TYPE_GRAY;
}

GreyImage read_depth_png(std::string_view bytes) { return PngFile(bytes).read(true); }
GreyImage read_mask_png(std::string_view bytes) { return PngFile(bytes).read(false); }

Mesh read_depth(std::string_view bytes, const ReadOptions& options) {
  const GreyImage image = read_depth_png(bytes);
  if (!options.intrinsics || !options.depth_scale) {
    throw Error(
        "a depth image needs data.intrinsics ([fx, fy, cx, cy], in pixels) and "
        "data.depth_scale (1000 for millimetres), which are never guessed");
  }
  return {cloud_from_depth({image.pixels.data(), image.width, image.height, *options.depth_scale},
                           *options.intrinsics)};
}

}  // namespace descry
