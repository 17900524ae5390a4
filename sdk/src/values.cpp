#include <algorithm>

#include <fmt/core.h>

#include <descry/cloud.hpp>
#include <descry/features.hpp>
#include <descry/gathered.hpp>
#include <descry/random.hpp>

namespace descry {
namespace {

/// Tests the exponent bits with no early exit, which lets the compiler vectorise.
template <class T>
bool all_finite(const std::vector<T>& values) {
  constexpr std::uint32_t exponent = 0x7f800000;
  const auto* bytes = reinterpret_cast<const char*>(values.data());
  std::uint32_t infinite = 0;
  for (std::size_t at = 0; at < values.size() * sizeof(T); at += sizeof(float)) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes + at, sizeof bits);
    infinite |= (bits & exponent) == exponent ? 1 : 0;
  }
  return infinite == 0;
}

}  // namespace

Cloud Cloud::subset(std::span<const std::uint32_t> indices) const {
  return {gathered(points, indices),
          gathered(normals, indices),
          gathered(colours, indices),
          viewpoint,
          origin,
          invalid_points};
}

void Matrix::append(std::span<const float> row) {
  if (rows == 0) columns = row.size();
  if (row.size() != columns) {
    throw Error(fmt::format("a row of {} values follows rows of {}", row.size(), columns));
  }
  values.insert(values.end(), row.begin(), row.end());
  ++rows;
}

LocalFeatures LocalFeatures::thinned(std::size_t rows, std::uint64_t seed) const {
  const std::vector<std::uint32_t> kept = Random(seed).choose(rows, matrix.rows);
  LocalFeatures result{Matrix(0, matrix.columns), gathered(positions, kept), left_out};
  result.matrix.values.reserve(kept.size() * matrix.columns);
  for (const std::uint32_t i : kept) result.matrix.append(matrix.row(i));
  return result;
}

Prediction Prediction::likeliest(std::vector<float> probabilities) {
  const auto best = std::ranges::max_element(probabilities) - probabilities.begin();
  return {static_cast<int>(best), std::move(probabilities)};
}

bool Cloud::finite() const { return all_finite(points); }
bool Normals::finite() const { return all_finite(directions) && all_finite(curvatures); }
bool LocalFeatures::finite() const { return all_finite(matrix.values); }
bool Vector::finite() const { return all_finite(values); }
bool Prediction::finite() const { return all_finite(probabilities) && all_finite(decisions); }

}  // namespace descry
