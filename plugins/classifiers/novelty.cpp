#include "novelty.hpp"

#include <algorithm>
#include <limits>

#include <descry/parallel.hpp>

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
  Table chosen = Table::of(training).subset(draw_evenly(candidates, count, training));
  scaling_ = Scaling::standard(chosen);
  Random(training.seed).shuffle(chosen.rows);  // So that the first few are of many classes.
  prototypes_ = scaling_.packed(chosen.rows);
}

std::vector<float> Novelty::remoteness(Rows rows, std::size_t count) const {
  std::vector<float> nearest(rows.size());
  parallel_blocks(rows.size(), cached_rows, [&](std::size_t begin, std::size_t end) {
    Matrix distances(end - begin, std::min(count, prototypes_.size()));
    squared_distances(rows_of(scaling_(rows.subspan(begin, end - begin))), prototypes_,
                      rows_of(distances), count);
    for (std::size_t i = begin; i < end; ++i)
      nearest[i] = std::ranges::min(distances.row(i - begin));
  });
  return nearest;
}

void Novelty::mark(Rows rows, std::vector<Prediction>& predictions) const {
  // Most rows are near one of the first few prototypes, and need not meet the others.
  const std::vector<float> at_most = remoteness(rows, PackedRows::panel);
  Indices doubtful = all_indices(rows.size());
  std::erase_if(doubtful, [&](std::uint32_t i) { return at_most[i] <= limit_; });
  const std::vector<float> distances =
      remoteness(gathered(std::vector(rows.begin(), rows.end()), doubtful));
  for (std::size_t i = 0; i < doubtful.size(); ++i) {
    predictions[doubtful[i]].unfamiliar = distances[i] > limit_;
  }
}

}  // namespace descry
