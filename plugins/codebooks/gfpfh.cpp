#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "codebook.hpp"

namespace descry {
namespace {

/// Voxels labelled by the commonest word among their points, from 1; an empty one has 0.
class LabelledVoxels {
 public:
  using Voxel = std::array<int, 3>;
  std::vector<Voxel> occupied;

  LabelledVoxels(std::span<const Vec3> positions, std::span<const std::uint32_t> words, int side)
      : side_(side), labels_(side * side * side) {
    const auto [x, y, z] = std::array{&Vec3::x, &Vec3::y, &Vec3::z};
    const auto corner = [&](auto pick) {
      return Vec3{pick(positions, {}, x).*x, pick(positions, {}, y).*y, pick(positions, {}, z).*z};
    };
    const Vec3 low = corner(std::ranges::min), extent = corner(std::ranges::max) - low;
    const float longest = std::max({extent.x, extent.y, extent.z, 1e-30F});
    const auto step = [&](float offset) {
      return static_cast<int>(std::min(side - 1.F, offset / longest * side));
    };
    std::vector<std::pair<Voxel, std::uint32_t>> votes;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const Vec3 offset = positions[i] - low;
      votes.emplace_back(Voxel{step(offset.x), step(offset.y), step(offset.z)}, words[i]);
    }
    std::ranges::sort(votes);
    for (std::size_t i = 0, run = 0, longest_run = 0; i < votes.size(); ++i) {
      const auto& [voxel, word] = votes[i];
      if (i == 0 || voxel != votes[i - 1].first) occupied.push_back(voxel), longest_run = 0;
      run = i > 0 && votes[i] == votes[i - 1] ? run + 1 : 1;
      if (run > longest_run) longest_run = run, labels_[index(voxel)] = word + 1;
    }
  }

  /// Calls `visit(a, b)` with the labels of each two successive voxels on the line.
  void walk(Voxel from, Voxel to, const auto& visit) const {
    int steps = 0;
    for (int axis = 0; axis < 3; ++axis) steps = std::max(steps, std::abs(to[axis] - from[axis]));
    constexpr int one = 1 << 16;  // Fixed point, so that no rounding mode can change the path.
    Voxel at{}, stride{};
    for (int axis = 0; axis < 3; ++axis) {
      at[axis] = from[axis] * one + one / 2;
      stride[axis] = (to[axis] - from[axis]) * one / steps;
    }
    for (int label = labels_[index(from)]; steps > 0; --steps) {
      for (int axis = 0; axis < 3; ++axis) at[axis] += stride[axis];
      const int next = labels_[index({at[0] >> 16, at[1] >> 16, at[2] >> 16})];
      visit(std::exchange(label, next), next);
    }
  }

 private:
  std::size_t index(Voxel voxel) const { return (voxel[0] * side_ + voxel[1]) * side_ + voxel[2]; }

  int side_;
  std::vector<std::uint8_t> labels_;
};

struct Gfpfh : Codebook {
  int size = 5, voxels = 16, pairs = 4000, bins = 16;
  bool transitions = false;

  static void declare(Declaration<Gfpfh>& stage) {
    stage.descriptor("gfpfh",
                     "Global FPFH (Rusu et al.): labels voxels by k-means words of local features, "
                     "counts the changes of label along lines between them, and gives a histogram "
                     "of how much each line is like the mean. Give it features at every point.");
    stage.parameter("size", &Gfpfh::size, "Number of words.").between(1, 32);
    stage.parameter("voxels", &Gfpfh::voxels, "Voxels along the longest side.").between(2, 128);
    stage.parameter("pairs", &Gfpfh::pairs, "Most lines; beyond that they are drawn at random.")
        .between(1, 100000);
    stage.parameter("bins", &Gfpfh::bins, "Bins of the histogram.").between(1, 1000);
    stage.parameter("transitions", &Gfpfh::transitions,
                    "Add the mean line's changes of label as a second block.");
    declare_rows(stage);
  }

  PackedRows fit(const Training<LocalFeatures>& training) const {
    return PackedRows(learn_words(sample(training), size, training));
  }

  Vector operator()(const PackedRows& words, const LocalFeatures& features) const {
    const Matrix lines = line_transitions(words, features);
    const float share = 1 / std::max(static_cast<float>(lines.rows), 1.F);
    std::vector<float> mean(lines.columns), likenesses;
    for (const float* line : rows_of(lines)) {
      for (std::size_t k = 0; k < mean.size(); ++k) mean[k] += line[k];
    }
    for (float& value : mean) value *= share;
    for (const float* line : rows_of(lines)) {
      likenesses.push_back(
          std::inner_product(mean.begin(), mean.end(), line, 0.F, std::plus(), std::ranges::min));
    }
    Vector result{std::vector<float>(bins)};
    for (const float likeness : likenesses) {
      result.values[std::min(static_cast<int>(likeness * bins), bins - 1)] += share;
    }
    if (transitions) {
      result.values.insert(result.values.end(), mean.begin(), mean.end());
      result.blocks = {static_cast<std::uint32_t>(bins), static_cast<std::uint32_t>(mean.size())};
    }
    return result;
  }

 private:
  /// For each line, the share of its steps that go between each unordered pair of labels.
  Matrix line_transitions(const PackedRows& words, const LocalFeatures& features) const {
    const std::size_t kinds = (size + 1) * (size + 2) / 2;
    const auto word_of = nearest_rows(checked_rows(features, words.columns()), words);
    if (features.positions.size() != word_of.size()) {
      throw Error("it needs a position for each local feature");
    }
    if (word_of.empty()) return {0, kinds};
    const LabelledVoxels grid(features.positions, word_of, voxels);
    const std::size_t count = grid.occupied.size(), all = count * (count - 1) / 2;
    Matrix lines(std::min<std::size_t>(all, pairs), kinds);
    Random random(0);
    for (std::size_t line = 0; line < lines.rows; ++line) {
      // One pair from each equal stretch of the list of all pairs.
      const std::size_t first = line * all / lines.rows, last = (line + 1) * all / lines.rows;
      const std::size_t pair = first + random.below(last - first);
      const auto i = static_cast<std::size_t>((1 + std::sqrt(1 + 8.0 * pair)) / 2);
      const std::span<float> row = lines.row(line);
      float steps = 0;
      grid.walk(grid.occupied[pair - i * (i - 1) / 2], grid.occupied[i], [&](int a, int b) {
        const int high = std::max(a, b);
        ++row[high * (high + 1) / 2 + std::min(a, b)];
        ++steps;
      });
      for (float& value : row) value /= steps;
    }
    return lines;
  }
};

DESCRY_STAGE(Gfpfh)

}  // namespace
}  // namespace descry
