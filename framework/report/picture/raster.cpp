#include "report/picture/raster.hpp"

#include <limits>

#include <descry/geometry.hpp>

#include "report/picture/colours.hpp"

namespace descry::picture {
namespace {

constexpr float nothing = std::numeric_limits<float>::infinity();

/// The pixel at a position, kept within bounds even if the position is not a number.
int pixel_at(float position, int first, int count) {
  return static_cast<int>(std::fmin(std::fmax(Sheet::scale * position - first, 0), count - 1));
}

}  // namespace

Raster::Raster(Sheet& sheet, const Area& area)
    : image_(sheet.image),
      left_(Sheet::scale * area.left),
      top_(Sheet::scale * area.top),
      width_(Sheet::scale * area.width),
      height_(Sheet::scale * area.height),
      depths_(width_ * height_, nothing) {}

void Raster::fill(Vec3 low, Vec3 high, Colour colour, const auto& depth_at) {
  const int right = pixel_at(high.x, left_, width_), bottom = pixel_at(high.y, top_, height_);
  for (int y = pixel_at(low.y, top_, height_); y <= bottom; ++y) {
    for (int x = pixel_at(low.x, left_, width_); x <= right; ++x) {
      const float depth =
          depth_at((left_ + x + 0.5F) / Sheet::scale, (top_ + y + 0.5F) / Sheet::scale);
      if (depth < depths_[y * width_ + x]) {
        depths_[y * width_ + x] = depth;
        pixel(x, y) = colour;
      }
    }
  }
}

void Raster::dot(Vec3 centre, float radius, Colour colour) {
  const Vec3 corner{radius, radius, 0};
  fill(centre - corner, centre + corner, colour, [&](float x, float y) {
    const float squared = (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y);
    return squared <= radius * radius ? centre.z : nothing;
  });
}

void Raster::triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) {
  const float area = cross(b - a, c - a).z;
  if (area == 0) return;
  const auto [low, high] = bounds(std::array{a, b, c});
  fill(low, high, colour, [&](float x, float y) {
    const Vec3 at{x, y, 0};
    const float of_a = cross(b - at, c - at).z / area, of_b = cross(c - at, a - at).z / area;
    const float of_c = 1 - of_a - of_b;
    return std::min({of_a, of_b, of_c}) >= -1e-4F ? of_a * a.z + of_b * b.z + of_c * c.z : nothing;
  });
}

float Raster::depth_near(int x, int y) const {
  return depths_[std::clamp(y, 0, height_ - 1) * width_ + std::clamp(x, 0, width_ - 1)];
}

void Raster::light(float reach) {
  const int step = std::max(1, static_cast<int>(Sheet::scale * reach));
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const float depth = depth_near(x, y);
      if (depth == nothing) continue;
      // A neighbour beyond an edge says nothing about this surface.
      const auto slope = [&](int dx, int dy) {
        float sum = 0, count = 0;
        for (const int side : {-1, 1}) {
          const float rise = side * (depth_near(x + side * dx, y + side * dy) - depth) / reach;
          if (std::abs(rise) >= 4) continue;
          sum += rise;
          ++count;
        }
        return count > 0 ? sum / count : 0;
      };
      const float lit =
          descry::dot(unit({slope(step, 0), slope(0, step), -1}), toward_light) - 0.7F;
      pixel(x, y) =
          lit > 0 ? mixed(pixel(x, y), white, 0.8F * lit) : mixed(pixel(x, y), ink, -0.3F * lit);
    }
  }
}

void Raster::shade(float reach, float strength) {
  const int step = std::max(1, static_cast<int>(Sheet::scale * reach));
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const float depth = depths_[y * width_ + x];
      if (depth == nothing) continue;
      float cover = 0;
      for (const auto& [dx, dy] : {std::pair{step, 0}, {-step, 0}, {0, step}, {0, -step}}) {
        const float near = depth_near(x + dx, y + dy);
        cover += std::clamp((depth - near) / reach, 0.F, 4.F);
      }
      pixel(x, y) = mixed(pixel(x, y), ink, strength * (1 - std::exp(-cover / 5)));
    }
  }
}

}  // namespace descry::picture
