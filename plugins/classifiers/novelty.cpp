#include "novelty.hpp"

#include <algorithm>
#include <limits>

#include "held_out.hpp"

namespace descry {

Novelty::Novelty(const Training<Vector>& training) {
  const Table table = Table::of(training);
  std::vector<float> held_out;
  for (const Split& split : inner_splits(training, 200, 500)) {
    choose_prototypes(split.kept, training);
    std::ranges::copy(remoteness(table.subset(split.held).rows), std::back_inserter(held_out));
  }
  choose_prototypes(all_indices(table.rows.size()), training);

  limit_ = std::numeric_limits<float>::infinity();
  if (held_out.empty()) return;
  std::ranges::sort(held_out);
  // The fewer rows were seen, the more room is left beyond them. Round-off needs some too.
  const float margin = 1.1F + 10.F / static_cast<float>(held_out.size());
  limit_ = margin * held_out[held_out.size() * 98 / 100] + 1e-4F * static_cast<float>(columns());
}

void Novelty::choose_prototypes(const Indices& candidates, const Training<Vector>& training) {
  const std::size_t count = std::clamp(8 * training.class_count, 128, 2048);
  const Table chosen = Table::of(training).subset(draw_evenly(candidates, count, training));
  scaling_ = Scaling::standard(chosen);
  prototypes_ = scaling_.packed(chosen.rows);
}

std::vector<float> Novelty::remoteness(Rows rows) const {
  std::vector<float> nearest;
  for_chunks(rows, [&](Rows chunk) {
    const Matrix distances = squared_distances(rows_of(scaling_(chunk)), prototypes_);
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      nearest.push_back(std::ranges::min(distances.row(i)));
    }
  });
  return nearest;
}

void Novelty::mark(Rows rows, std::vector<Prediction>& predictions) const {
  const std::vector<float> distances = remoteness(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) predictions[i].unfamiliar = distances[i] > limit_;
}

}  // namespace descry
