#include <algorithm>

#include <fmt/core.h>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

#include "cut_curve.hpp"

namespace descry {
namespace {

/// The points near one plane that stands on the image.
struct Cut {
  bool along_x;
  float position;
  std::vector<CutPoint> points = {};

  Vec3 in_space(CutPoint p) const {
    return along_x ? Vec3{p.along, position, p.height} : Vec3{position, p.along, p.height};
  }
};

void add_cuts(const std::vector<Vec3>& points, bool along_x, int count, std::vector<Cut>& cuts) {
  const float reach = 2 / std::sqrt(static_cast<float>(points.size()));
  const float per_unit = static_cast<float>(count + 1) / 2, half_width = reach * per_unit;
  const std::size_t start = cuts.size();
  for (int i = 1; i <= count; ++i) {
    cuts.push_back({along_x, static_cast<float>(i) / per_unit - 1});
    cuts.back().points.reserve(static_cast<std::size_t>(8 / reach));
  }
  for (const Vec3 p : points) {
    // Cut i, counted from 0, lies at i + 1 on this scale.
    const float place = ((along_x ? p.y : p.x) + 1) * per_unit;
    auto i = static_cast<int>(std::clamp(place - half_width, 0.F, static_cast<float>(count)));
    for (; i < count && static_cast<float>(i + 1) < place + half_width; ++i) {
      cuts[start + i].points.push_back({along_x ? p.x : p.y, p.z});
    }
  }
}

struct Sap {
  int cuts_x = 7, cuts_y = 7, degree = 2;
  std::string scale = "extent";
  double gamma = 1;
  std::string curve = "polynomial";
  int pieces = 3;
  bool cut_lengths = false;

  static void declare(Declaration<Sap>& stage) {
    stage.descriptor("sap",
                     "Surface-Approximation Polynomials: three measures of size, then a curve "
                     "fitted to the depth along each of several parallel cuts.");
    stage.parameter("cuts_x", &Sap::cuts_x, "Number of cuts that run along x.").between(0, 200);
    stage.parameter("cuts_y", &Sap::cuts_y, "Number of cuts that run along y.").between(0, 200);
    stage.parameter("degree", &Sap::degree, "Degree of each cut's curve.")
        .between(0, CutCurve::max_degree);
    stage
        .parameter("scale", &Sap::scale,
                   "What becomes 1: the largest |x| or |y|, or twice the largest standard "
                   "deviation, which suits pca_align.")
        .one_of({"extent", "pca"});
    stage.parameter("gamma", &Sap::gamma, "Divides the first value, the largest variance.")
        .at_least(1e-12)
        .unit("square metres");
    stage
        .parameter("curve", &Sap::curve,
                   "A polynomial gives its coefficients; a spline gives the heights of its "
                   "degree + pieces control points.")
        .one_of({"polynomial", "spline"});
    stage.parameter("pieces", &Sap::pieces, "Number of pieces in a spline.")
        .between(1, CutCurve::max_pieces);
    stage.parameter("cut_lengths", &Sap::cut_lengths, "Follow each curve with its length.");
  }

  std::vector<Vec3> normalised(const Cloud& cloud, const PrincipalAxes& shape) const {
    const auto [low, high] = bounds(cloud.points);
    const Vec3 below = shape.centroid - low, above = high - shape.centroid;
    const double deviation = std::sqrt(shape.variances[0]);
    // A needle along z has next to no extent, and must not be blown up without limit.
    const double extent = std::max<double>({below.x, below.y, above.x, above.y, 1e-6 * deviation});
    const double size = scale == "pca" ? 2 * deviation : extent;
    const auto factor = static_cast<float>(size > 1e-30 ? 1 / size : 1);
    std::vector<Vec3> points = cloud.points;
    for (Vec3& point : points) point = factor * (point - shape.centroid);
    return points;
  }

  std::vector<Cut> cuts(const std::vector<Vec3>& points) const {
    std::vector<Cut> result;
    add_cuts(points, true, cuts_x, result);
    add_cuts(points, false, cuts_y, result);
    return result;
  }

  std::size_t coefficient_count() const { return degree + (curve == "spline" ? pieces : 1); }

  std::optional<CutCurve> curve_of(const Cut& cut) const {
    if (cut.points.size() <= coefficient_count()) return {};
    return CutCurve(cut.points, degree, curve == "spline" ? pieces : 0);
  }

  Vector operator()(const Cloud& cloud) const {
    require_points(cloud);
    const PrincipalAxes shape = principal_axes(cloud.points);
    const auto [l1, l2, l3] = shape.variances;
    std::vector<double> values{l1 / gamma, l1 > 0 ? l2 / l1 : 0, l1 > 0 ? l3 / l1 : 0};
    for (const Cut& cut : cuts(normalised(cloud, shape))) {
      const std::optional<CutCurve> fitted = curve_of(cut);
      const auto part = fitted ? fitted->coefficients() : std::vector<double>(coefficient_count());
      values.insert(values.end(), part.begin(), part.end());
      if (cut_lengths) values.push_back(fitted ? fitted->length() : 0);
    }
    Vector result{{values.begin(), values.end()}};
    if (!result.finite()) {
      throw Error("the cloud is too large to describe; put drop_strays first, or check its unit");
    }
    return result;
  }

  /// The scaled cloud with its cuts and their curves, and beside it each cut seen from the side.
  Drawing draw(const Cloud& cloud) const {
    require_points(cloud);
    const std::vector<Vec3> points = normalised(cloud, principal_axes(cloud.points));
    Drawing drawing;
    drawing.points.push_back({points, {190, 190, 190}});
    const std::vector<Cut> all = cuts(points);
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(all.size())));
    const float cell = 2.8F / static_cast<float>(columns), left = bounds(points).max.x + 0.3F;
    std::size_t shown = 0;
    for (const Cut& cut : all) {
      const std::optional<CutCurve> fitted = curve_of(cut);
      if (!fitted) continue;
      const Colour dots = cut.along_x ? Colour{240, 130, 120} : Colour{110, 170, 230};
      const Colour ink = cut.along_x ? Colour{170, 20, 20} : Colour{15, 60, 150};
      const auto add = [&](const auto& place) {
        drawing.points.push_back({{}, dots});
        drawing.lines.push_back({{}, ink});
        for (const CutPoint p : cut.points) drawing.points.back().positions.push_back(place(p));
        for (const CutPoint p : fitted->trace()) drawing.lines.back().positions.push_back(place(p));
      };
      add([&](CutPoint p) { return cut.in_space(p); });
      const std::size_t row = shown / columns, column = shown++ % columns;
      const Vec3 corner{left + cell * column, cell * row - 1.4F, 0};
      add([&](CutPoint p) { return corner + 0.4F * cell * Vec3{p.along + 1, p.height + 1.3F, 0}; });
      const char* across = cut.along_x ? "y" : "x";
      drawing.texts.push_back({corner + Vec3{0.4F * cell, 0, 0},
                               fmt::format("{} = {:.2f}", across, cut.position), ink});
    }
    return drawing;
  }
};

DESCRY_STAGE(Sap)

}  // namespace
}  // namespace descry
