#include <algorithm>

#include <descry/depth_image.hpp>

namespace descry {
namespace {

template <class Pixel>
std::vector<Vec3> unproject(const Pixel* pixels, const DepthImage& image, const Intrinsics& lens) {
  const std::size_t row_bytes = image.row_bytes > 0 ? image.row_bytes : image.width * sizeof(Pixel);
  if (pixels == nullptr || row_bytes < image.width * sizeof(Pixel) ||
      row_bytes % sizeof(Pixel) != 0) {
    throw Error("a depth image needs pixels, and a row_bytes that holds a row of whole pixels");
  }
  std::vector<double> slopes(image.width);
  for (std::size_t u = 0; u < image.width; ++u) slopes[u] = (u - lens.cx) / lens.fx;

  const double metres_per_unit = 1 / image.units_per_metre;
  std::vector<Vec3> points;
  points.reserve(image.width * image.height);
  for (std::size_t v = 0; v < image.height; ++v) {
    const Pixel* row = pixels + v * (row_bytes / sizeof(Pixel));
    const double row_slope = (v - lens.cy) / lens.fy;
    for (std::size_t u = 0; u < image.width; ++u) {
      if (!(row[u] > 0)) continue;
      const double z = row[u] * metres_per_unit;
      const Vec3 point{static_cast<float>(slopes[u] * z), static_cast<float>(row_slope * z),
                       static_cast<float>(z)};
      if (is_finite(point)) points.push_back(point);
    }
  }
  if (points.size() < points.capacity() / 2) points.shrink_to_fit();
  return points;
}

}  // namespace

Cloud cloud_from_depth(const DepthImage& image, const Intrinsics& intrinsics) {
  const auto [fx, fy, cx, cy] = intrinsics;
  if (fx <= 0 || fy <= 0 || !std::isfinite(fx + fy + cx + cy)) {
    throw Error("a camera's intrinsics must be finite, with fx and fy above 0");
  }
  if (image.units_per_metre <= 0 || !std::isfinite(image.units_per_metre)) {
    throw Error("a depth image needs its units_per_metre, such as 1000 for millimetres");
  }
  const auto points = [&](const auto* pixels) { return unproject(pixels, image, intrinsics); };
  return {.points = std::visit(points, image.pixels), .viewpoint = Vec3{}};
}

}  // namespace descry
