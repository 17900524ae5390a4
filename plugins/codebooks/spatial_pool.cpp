#include "codebook.hpp"
#include "pooling.hpp"

namespace descry {
namespace {

struct SpatialPool : Pooling {
  bool roots = true;

  SpatialPool() : Pooling{.cells = {2, 2, 2}} {}

  static void declare(Declaration<SpatialPool>& stage) {
    stage.codebook("spatial_pool",
                   "Sums the local features themselves in each part of the object, and divides by "
                   "their total number.");
    declare_pooling(stage);
    stage.parameter("roots", &SpatialPool::roots, "Take square roots, which suits histograms.");
  }

  void validate() const { check_cells(1); }

  /// It learns only the features' length, which a sample without any cannot tell.
  std::size_t rows_wanted() const { return 1000; }
  std::uint64_t fit(const Training<LocalFeatures>& training) const {
    return Codebook().sample(training).columns;
  }

  Vector operator()(const std::uint64_t& columns, const LocalFeatures& features) const {
    const std::vector<const float*> rows = checked_rows(features, columns);
    Matrix sums(cell_count(), columns);
    for (const auto [row, cell, weight] : shares(features)) {
      const float part = weight / static_cast<float>(rows.size());
      const std::span<float> sum = sums.row(cell);
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += part * rows[row][k];
    }
    if (roots) take_signed_roots(sums.values);
    return {std::move(sums.values)};
  }
};

DESCRY_STAGE(SpatialPool)

}  // namespace
}  // namespace descry
