#pragma once

// The parameters of the built-in normals, keypoints and local descriptors. Another implementation
// of one of them derives from the same struct, so that either can replace the other in a pipeline.

#include <optional>

#include <descry/cloud.hpp>
#include <descry/declaration.hpp>

namespace descry {

struct NormalsParameters {
  Length radius = pcr(8);
  bool keep_own = false;

  static void declare_parameters(auto& stage) {
    using Self = NormalsParameters;
    stage.parameter("radius", &Self::radius, "Of the neighbourhood that the plane is fitted to.")
        .above(0);
    stage.parameter("keep_own", &Self::keep_own,
                    "Keep the normals that the file or mesh gave, where it gave any.");
  }

  /// Orients estimated normals, and puts the cloud's own in their place if asked to.
  Normals finished(Normals estimated, const Cloud& cloud) const;
};

struct IssParameters {
  Length radius = pcr(6), non_max_radius = pcr(4);
  double ratio_21 = 0.975, ratio_32 = 0.975;
  int min_neighbours = 5;

  static void declare_parameters(auto& stage) {
    using Self = IssParameters;
    stage.parameter("radius", &Self::radius, "Of the neighbourhood whose scatter is measured.")
        .above(0);
    stage
        .parameter("non_max_radius", &Self::non_max_radius,
                   "A keypoint has no more salient point this near.")
        .above(0);
    stage.parameter("ratio_21", &Self::ratio_21, "Limit on the second eigenvalue over the first.")
        .above(0)
        .at_most(1);
    stage.parameter("ratio_32", &Self::ratio_32, "Limit on the third eigenvalue over the second.")
        .above(0)
        .at_most(1);
    stage
        .parameter("min_neighbours", &Self::min_neighbours,
                   "Fewest points within either radius, the keypoint included.")
        .at_least(1);
  }
};

struct FpfhParameters {
  static constexpr int most_bins = 32;

  Length radius = pcr(20);
  int bins = 11;

  static void declare_parameters(auto& stage) {
    using Self = FpfhParameters;
    stage.parameter("radius", &Self::radius, "Of the neighbourhood.").above(0);
    stage.parameter("bins", &Self::bins, "For each of three angles; a row has 3 x bins values.")
        .between(2, most_bins);
  }
};

struct PfhParameters {
  Length radius = pcr(20);
  int bins = 5;
  bool round_as_pcl = true;

  static void declare_parameters(auto& stage) {
    using Self = PfhParameters;
    stage.parameter("radius", &Self::radius, "Of the neighbourhood.").above(0);
    stage.parameter("bins", &Self::bins, "For each of three angles; a row has bins^3 values.")
        .between(2, 12);
    stage.parameter("round_as_pcl", &Self::round_as_pcl,
                    "Give PCL's values, which drift by about 0.1% because it adds up each pair's "
                    "share in a float. "
                    "Otherwise, and beyond 2,900 neighbours, the shares are exact.");
  }
};

struct SpinImageParameters {
  Length radius = pcr(11.3);
  int bins = 8;

  static void declare_parameters(auto& stage) {
    using Self = SpinImageParameters;
    stage
        .parameter("radius", &Self::radius,
                   "Of the sphere around the image's cylinder. A bin is radius / (bins sqrt 2) "
                   "wide: 1 pcr by default.")
        .above(0);
    stage
        .parameter("bins", &Self::bins,
                   "From the axis outward; a row has (bins + 1) x (2 bins + 1) values.")
        .between(1, 64);
  }
};

struct ShotParameters {
  Length radius = pcr(15);
  int bins = 11;

  static void declare_parameters(auto& stage) {
    using Self = ShotParameters;
    stage.parameter("radius", &Self::radius, "Of the neighbourhood and its frame.").above(0);
    stage.parameter("bins", &Self::bins, "For the normals in each of 32 sectors.").between(2, 64);
  }
};

struct UscParameters {
  Length radius = pcr(20);
  std::optional<Length> inner_radius, density_radius;
  int azimuth_bins = 14, elevation_bins = 14, radial_bins = 10;

  static void declare_parameters(auto& stage) {
    using Self = UscParameters;
    stage.parameter("radius", &Self::radius, "Of the neighbourhood and its frame.").above(0);
    stage
        .parameter("inner_radius", &Self::inner_radius,
                   "Where the logarithmic shells start; a tenth of the radius if not given.")
        .above(0);
    stage
        .parameter("density_radius", &Self::density_radius,
                   "A point's vote is divided by the number of points this near to it; a tenth "
                   "of the radius if not given.")
        .above(0);
    stage.parameter("azimuth_bins", &Self::azimuth_bins, "Around the normal.").between(1, 32);
    stage.parameter("elevation_bins", &Self::elevation_bins, "From pole to pole.").between(1, 32);
    stage.parameter("radial_bins", &Self::radial_bins, "Number of shells.").between(1, 32);
  }

  /// Throws if the radii can be compared and the inner one is not the smaller.
  void validate() const;
  float inner_metres() const {
    return inner_radius ? inner_radius->metres() : radius.metres() / 10;
  }
  float density_metres() const {
    return density_radius ? density_radius->metres() : radius.metres() / 10;
  }
};

}  // namespace descry
