#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <descry/plugin.hpp>

#include "projection.hpp"

namespace descry {
namespace {

struct Pca {
  int dimensions = 64;
  bool whiten = false, per_block = true;

  /// One projection for each block.
  struct State {
    std::vector<Projection> blocks;
    std::size_t columns = 0;
    void fields(auto& archive) { archive(blocks, columns); }
  };

  static void declare(Declaration<Pca>& stage) {
    stage.descriptor("pca", "Shortens a vector to its principal components in training.");
    stage.parameter("dimensions", &Pca::dimensions, "Most components kept of each block.")
        .between(1, 1024);
    stage.parameter("whiten", &Pca::whiten, "Scale each component to a variance of 1.");
    stage.parameter("per_block", &Pca::per_block,
                    "Keep the blocks of a joined vector apart; otherwise merge them into one.");
  }

  State fit(const Training<Vector>& training) const {
    if (training.inputs.empty() || training.inputs[0]->values.empty()) {
      throw Error("there is nothing to learn from: it takes a sample with at least one value");
    }
    State state{{}, training.inputs[0]->values.size()};
    std::vector<std::uint32_t> widths = training.inputs[0]->blocks;
    if (widths.empty() || !per_block) widths.assign(1, state.columns);
    if (std::accumulate(widths.begin(), widths.end(), std::size_t{0}) != state.columns) {
      throw Error("the lengths of the vector's blocks do not add up to its length");
    }

    // The fit holds three copies of the rows that it learns from.
    const std::size_t room =
        std::clamp<std::size_t>(80'000'000 / std::ranges::max(widths), 1, 20000);
    if (training.inputs.size() > room) {
      training.note(fmt::format("the axes are those of a random {} of the samples", room));
    }
    Random random(training.seed);
    std::vector<const float*> rows;
    for (const std::uint32_t i : random.choose(room, training.inputs.size())) {
      rows.push_back(checked_values(*training.inputs[i], state));
    }
    for (const std::uint32_t width : widths) {
      state.blocks.emplace_back(rows, width, dimensions, whiten, random);
      for (const float*& row : rows) row += width;
    }
    return state;
  }

  Vector operator()(const State& state, const Vector& input) const {
    Vector result;
    const float* row = checked_values(input, state);
    for (const Projection& block : state.blocks) {
      const Matrix components = block({&row, 1});
      std::ranges::copy(components.values, std::back_inserter(result.values));
      if (state.blocks.size() > 1) result.blocks.push_back(components.columns);
      row += block.columns();
    }
    return result;
  }

  static const float* checked_values(const Vector& vector, const State& state) {
    if (vector.values.size() != state.columns) {
      throw Error(fmt::format("the vector has {} values, but those in training have {}",
                              vector.values.size(), state.columns));
    }
    return vector.values.data();
  }
};

DESCRY_STAGE(Pca)

}  // namespace
}  // namespace descry
