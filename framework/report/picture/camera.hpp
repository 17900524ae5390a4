#pragma once

#include <optional>
#include <span>
#include <string>

#include "report/picture/sheet.hpp"

namespace descry::picture {

/// From where to look at something: degrees around it and above it, starting at its front.
struct View {
  double pan = 0, tilt = 0;
  /// From the sensor and in perspective, if the cloud has a viewpoint.
  bool is_sensor = false;

  /// Nothing for an empty text, which leaves the choice to the picture.
  static std::optional<View> parse(const std::string& text);
};

/// Which way is up in some points, and which side is their front.
struct Stance {
  Vec3 up, forward;
  std::optional<Vec3> sensor;

  /// A whole shape stands on z; a view is upright as its sensor was.
  static Stance of(std::span<const Vec3> points, std::optional<Vec3> viewpoint);
};

class Camera {
 public:
  Camera(const Stance& stance, const View& view);

  /// Fills the area with `all`, and with the bulk of `cloud`: a few far strays may fall outside.
  void frame(std::span<const Vec3> cloud, std::span<const Vec3> all, const Area& area);
  /// The position on the sheet, and the depth in the same units.
  Vec3 operator()(Vec3 point) const;
  /// Of a length that faces the camera at the middle of the picture.
  float units_per_metre() const { return zoom_; }

 private:
  Vec3 right_, down_, forward_;
  std::optional<Vec3> eye_;
  float distance_ = 1, zoom_ = 1;
  Vec3 shift_;
};

/// The value with that share of the others below it; zero if there are none.
float quantile(std::vector<float> values, double share);

}  // namespace descry::picture
