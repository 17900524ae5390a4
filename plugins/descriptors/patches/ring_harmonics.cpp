#include <complex>

#include "patches.hpp"
#include "soft_histogram.hpp"

namespace descry {
namespace {

struct RingHarmonics {
  int rings = 4, layers = 6, harmonics = 4;

  static void declare(Declaration<RingHarmonics>& stage) {
    stage.descriptor(
        "ring_harmonics",
        "How unevenly level and upright surfaces are spread around each ring about "
        "the up axis: one-sided, two-sided and so on. Ignores a turn about that axis.");
    stage.parameter("rings", &RingHarmonics::rings, "Rings in each layer.").between(1, 32);
    stage.parameter("layers", &RingHarmonics::layers, "Layers from bottom to top.").between(1, 32);
    stage.parameter("harmonics", &RingHarmonics::harmonics, "Fourier terms of each ring.")
        .between(1, 32);
  }

  Vector operator()(const Patches& shape) const {
    using Complex = std::complex<float>;
    float reach = 1e-6F;
    for (const Vec3 p : shape.points) reach = std::max(reach, norm({p.x, p.y, 0}));
    // For each harmonic, the real and imaginary parts for level surface, then for upright.
    std::vector<float> terms(4 * harmonics), sums(rings * layers * terms.size());
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
      const Vec3 p = shape.points[i], normal = shape.scales.front()[i].normal;
      const float radius = norm({p.x, p.y, 0}), level = normal.z * normal.z;
      const Complex bearing = Complex(p.x, p.y) / (radius + 1e-6F);
      Complex power = 1;
      for (auto term = terms.begin(); term != terms.end();) {
        power *= bearing;
        for (const float share : {level, 1 - level}) {
          *term++ = share * power.real();
          *term++ = share * power.imag();
        }
      }
      SoftPlace()
          .along(radius / reach, rings)
          .along(shape.in_box(p).z, layers)
          .vote(sums, terms, shape.area(i));
    }
    std::vector<float> sizes(sums.size() / 2);
    for (std::size_t i = 0; i < sizes.size(); ++i)
      sizes[i] = std::hypot(sums[2 * i], sums[2 * i + 1]);
    return roots_of_shares(std::move(sizes), shape.total_area());
  }
};

DESCRY_STAGE(RingHarmonics)

}  // namespace
}  // namespace descry
