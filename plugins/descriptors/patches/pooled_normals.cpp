#include "patches.hpp"
#include "soft_histogram.hpp"

namespace descry {
namespace {

struct PooledNormals {
  std::string grid = "box";
  std::vector<int> cells{4, 4, 4};
  bool diagonals = false;
  int scale = 1;

  static void declare(Declaration<PooledNormals>& stage) {
    stage.descriptor("pooled_normals",
                     "For each cell of a grid: how much flat surface faces along each axis, how "
                     "much edge runs along each, and how much is scattered.");
    stage
        .parameter(
            "grid", &PooledNormals::grid,
            "Stretched to the cloud's box, a cube that keeps its proportions, or rings about "
            "the up axis, which ignore a turn about it.")
        .one_of({"box", "cube", "rings"});
    stage
        .parameter("cells", &PooledNormals::cells,
                   "Along x, y and z (for a view: right, away and up); for rings, outward and up.")
        .between(1, 32);
    stage.parameter("diagonals", &PooledNormals::diagonals,
                    "Also count surface that faces along the six diagonals between two axes.");
    stage.parameter("scale", &PooledNormals::scale, "Of the patches, from the finest.")
        .between(1, Patches::scale_count);
  }

  void validate() const {
    if (cells.size() != (grid == "rings" ? 2 : 3)) {
      throw Error("cells takes three numbers for a box or a cube, and two for rings");
    }
  }

  Vector operator()(const Patches& shape) const {
    const std::size_t count = diagonals ? 13 : 7;
    std::size_t size = count;
    for (const int each : cells) size *= each;
    std::vector<float> sums(size);
    const bool rings = grid == "rings", cube = grid == "cube";
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
      // The clouds' radius is 1, so a cube of this side about the centroid holds nearly all.
      constexpr float side = 3.2F;
      const Vec3 p = shape.points[i];
      SoftPlace place;
      Rotation axes;
      if (rings) {
        const Vec3 outward{p.x, p.y, 0};
        place.along(norm(outward) / (side / 2), cells[0]).along(p.z / side + 0.5F, cells[1]);
        axes = {unit(outward), unit({-p.y, p.x, 0})};
      } else {
        const Vec3 at = cube ? (1 / side) * p + Vec3{0.5F, 0.5F, 0.5F} : shape.in_box(p);
        place.along(at.x, cells[0]).along(at.y, cells[1]).along(at.z, cells[2]);
      }
      const auto amounts = channels(shape.scales[scale - 1][i], axes);
      place.vote(sums, std::span(amounts).first(count), shape.area(i));
    }
    return roots_of_shares(std::move(sums), shape.total_area());
  }

 private:
  /// Scatter, then edges along three axes, then surfaces along three or nine.
  std::array<float, 13> channels(const Patch& patch, const Rotation& axes) const {
    const auto square = [](float value) { return value * value; };
    const Vec3 t = (1 - patch.roundness()) * axes(patch.tangent), n = axes(patch.normal);
    const float h = std::sqrt(0.5F);
    std::array<float, 13> all{square(patch.scatter()),
                              square(t.x),
                              square(t.y),
                              square(t.z),
                              n.x,
                              n.y,
                              n.z,
                              h * (n.x + n.y),
                              h * (n.x - n.y),
                              h * (n.x + n.z),
                              h * (n.x - n.z),
                              h * (n.y + n.z),
                              h * (n.y - n.z)};
    const std::span<float> facing = std::span(all).subspan(4, diagonals ? 9 : 3);
    float total = 1e-9F;
    for (float& cosine : facing) {
      // The nearer the directions are to each other, the narrower each one's lobe.
      cosine = square(square(diagonals ? square(cosine) : cosine));
      total += cosine;
    }
    const float flatness = (patch.roundness() - patch.scatter()) / total;
    for (float& share : facing) share *= flatness;
    return all;
  }
};

DESCRY_STAGE(PooledNormals)

}  // namespace
}  // namespace descry
