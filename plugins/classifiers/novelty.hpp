#pragma once

#include "scaling.hpp"

namespace descry {

/// Tells vectors that are unlike the training set: those clearly farther from every prototype, in
/// standardised units, than held-out objects were.
class Novelty {
 public:
  Novelty() = default;
  explicit Novelty(const Training<Vector>& training);

  /// The length of the training vectors.
  std::size_t columns() const { return scaling_.columns(); }
  /// Sets `unfamiliar` in the prediction of each row.
  void mark(Rows rows, std::vector<Prediction>& predictions) const;

  void fields(auto& archive) { archive(scaling_, prototypes_, limit_); }

 private:
  void choose_prototypes(const Indices& candidates, const Training<Vector>& training);
  /// Each row's squared distance from the nearest of the first `count` prototypes.
  std::vector<float> remoteness(Rows rows, std::size_t count = SIZE_MAX) const;

  Scaling scaling_;
  PackedRows prototypes_;
  float limit_ = 0;
};

}  // namespace descry
