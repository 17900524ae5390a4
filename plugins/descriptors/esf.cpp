#include <array>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

#include "histogram.hpp"

namespace descry {
namespace {

/// A line through the grid: how many of its voxels there are, and how many lie on the surface.
struct TracedLine {
  int voxels = 0, on_surface = 0;
};

/// The surface as a grid of 64^3 bits, thickened by a voxel each way.
class SurfaceGrid {
 public:
  /// The points' coordinates are from 0 up to 64.
  explicit SurfaceGrid(const std::vector<Vec3>& points) {
    std::array<std::uint64_t, 64 * 64> thin{};
    for (const Vec3 p : points) thin[column(fixed(p))] |= std::uint64_t{1} << level(fixed(p));
    for (int x = 0; x < 64; ++x) {
      for (int y = 0; y < 64; ++y) {
        std::uint64_t bits = 0;
        for (int i = std::max(x - 1, 0); i <= std::min(x + 1, 63); ++i) {
          for (int j = std::max(y - 1, 0); j <= std::min(y + 1, 63); ++j) bits |= thin[i * 64 + j];
        }
        columns_[x * 64 + y] = bits | bits << 1 | bits >> 1;
      }
    }
  }

  TracedLine trace(Vec3 from, Vec3 to) const {
    const auto cells = [](float a, float b) { return static_cast<int>(b) - static_cast<int>(a); };
    const int x = cells(from.x, to.x), y = cells(from.y, to.y), z = cells(from.z, to.z);
    const int steps = std::max({std::abs(x), std::abs(y), std::abs(z), 1});
    const float share = 16384.F / static_cast<float>(steps);
    const auto part = [&](int span) { return static_cast<std::int64_t>(share * span); };
    const std::uint64_t step = part(x) * (1LL << 40) + part(y) * (1LL << 20) + part(z);
    TracedLine line{steps};  // Without the last voxel, as in PCL.
    std::uint64_t place = fixed(from);
    for (int i = 0; i < steps; ++i, place += step) {
      line.on_surface += static_cast<int>(columns_[column(place)] >> level(place) & 1);
    }
    return line;
  }

 private:
  /// The centre of a point's voxel as three numbers of 6 + 14 bits, so that one addition is a step.
  static std::uint64_t fixed(Vec3 p) {
    const auto part = [](float value) { return static_cast<std::uint32_t>(value) << 14 | 1 << 13; };
    return std::uint64_t{part(p.x)} << 40 | std::uint64_t{part(p.y)} << 20 | part(p.z);
  }
  static std::size_t column(std::uint64_t place) { return (place >> 54) * 64 + (place >> 34 & 63); }
  static std::size_t level(std::uint64_t place) { return place >> 14 & 63; }

  std::array<std::uint64_t, 64 * 64> columns_{};
};

/// PCL's version seeds itself from the clock, and never returns on a line. This one keeps its
/// layout, thresholds and weights.
struct Esf {
  static constexpr int bins = 64;
  // Where each group of histograms starts.
  static constexpr int angles = 0, areas = 3, distances = 6, ratios = 9, blocks = 10;
  enum Where { on, off, mixed };

  int triangles = 20000;

  static void declare(Declaration<Esf>& stage) {
    stage.descriptor("esf",
                     "Ensemble of Shape Functions: angles, areas and sides of random triangles, by "
                     "whether they lie on the surface, off it or both. 640 values; needs no "
                     "normals, and ignores pose and size.");
    stage.parameter("triangles", &Esf::triangles, "Number of triangles drawn.").between(1, 1e6);
  }

  /// The points with their bounding sphere about the centroid fitted into the grid.
  static std::vector<Vec3> in_grid(std::vector<Vec3> points) {
    const Vec3 centre = centroid(points);
    float reach = 1e-18F;
    for (const Vec3 point : points) reach = std::max(reach, norm(point - centre));
    if (!std::isfinite(reach)) throw Error("the cloud is too large; put drop_strays first");
    for (Vec3& point : points) point = (31.999F / reach) * (point - centre) + Vec3{32, 32, 32};
    return points;
  }

  Vector operator()(const Cloud& cloud, Random& random) const {
    require_points(cloud);
    const std::vector<Vec3> points = in_grid(cloud.points);
    const SurfaceGrid grid(points);
    std::vector<float> counts(blocks * bins);
    const auto vote = [&](int block, float fraction, float weight) {
      counts[block * bins + bin_of((fraction * (bins - 1) + 0.5F) / bins, bins)] += weight;
    };
    // Sizes wait until the largest is known.
    std::vector<std::pair<float, Where>> sides, faces;
    sides.reserve(3 * triangles), faces.reserve(triangles);

    const auto draw = [&] { return points[random.below(points.size())]; };
    for (int tries = 0; std::ssize(faces) < triangles && tries < 4 * triangles; ++tries) {
      const std::array corners{draw(), draw(), draw()};
      // Side i faces corner i.
      const std::array edges{corners[2] - corners[1], corners[0] - corners[2],
                             corners[1] - corners[0]};
      const float area = norm(cross(edges[0], edges[1])) / 2;
      if (area < 0.0316F) continue;
      const std::array lengths{norm(edges[0]), norm(edges[1]), norm(edges[2])};
      std::array<TracedLine, 3> lines;
      int voxels = 0, hits = 0;
      for (int i = 0; i < 3; ++i) {
        const auto [all, touched] = lines[i] =
            grid.trace(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        const Where where = touched >= all - 1 ? on : touched <= 7 ? off : mixed;
        if (where == mixed) vote(ratios, static_cast<float>(touched) / all, 1);
        sides.emplace_back(lengths[i], where);
        voxels += all, hits += touched;
      }
      const Where where = hits <= 21 ? off : voxels - hits < 4 ? on : mixed;
      faces.emplace_back(std::sqrt(area), where);
      for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        const float cosine = std::abs(dot(edges[j], edges[k])) / (lengths[j] * lengths[k]);
        const float angle = std::acos(std::min(cosine, 1.F)) / (std::numbers::pi_v<float> / 2);
        vote(angles + where, angle, lines[i].voxels / 64.F);
      }
    }
    if (faces.empty()) return {counts};  // A point or a line.

    const float largest = std::ranges::max(faces).first, longest = std::ranges::max(sides).first;
    for (const auto& [size, where] : faces) {
      vote(areas + where, size / largest, where == mixed ? 1 : 0.5F);
    }
    for (const auto& [size, where] : sides) {
      vote(distances + where, size / longest, where == on ? 0.5F : 2);
    }
    scale_to_sum(counts);
    return {counts};
  }
};

DESCRY_STAGE(Esf)

}  // namespace
}  // namespace descry
