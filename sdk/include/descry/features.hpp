#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <descry/value.hpp>
#include <descry/vec3.hpp>

namespace descry {

/// A row-major table of floats.
struct Matrix {
  std::size_t rows = 0, columns = 0;
  std::vector<float> values;

  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), values(row_count * column_count) {}

  std::span<float> row(std::size_t i) { return {values.data() + i * columns, columns}; }
  std::span<const float> row(std::size_t i) const { return {values.data() + i * columns, columns}; }
  /// The first row sets the number of columns; a row of another length is an error.
  void append(std::span<const float> row);

  bool operator==(const Matrix&) const = default;
  void fields(auto& archive) { archive(rows, columns, values); }
};

/// One row for each described point of a cloud.
struct LocalFeatures {
  static constexpr TypeName type{"local_features"};

  Matrix matrix;
  /// Where each row was taken.
  std::vector<Vec3> positions;
  /// How many keypoints have no row, because the descriptor is undefined there.
  std::uint64_t left_out = 0;

  void add(Vec3 position, std::span<const float> row) {
    matrix.append(row);
    positions.push_back(position);
  }
  /// At most `rows` rows, drawn at random.
  LocalFeatures thinned(std::size_t rows, std::uint64_t seed) const;

  void fields(auto& archive) { archive(matrix, positions, left_out); }
  Export exported() const;
  bool finite() const;
};

/// The description of a whole sample. Its length is the same for every sample.
struct Vector {
  static constexpr TypeName type{"vector"};

  std::vector<float> values;
  /// The lengths of the parts that the vector was joined from; empty when it is one block.
  std::vector<std::uint32_t> blocks = {};

  void fields(auto& archive) { archive(values, blocks); }
  Export exported() const;
  bool finite() const;
};

/// A classifier's answer. Classes are numbered as in the `Training` that it was fitted on.
struct Prediction {
  static constexpr TypeName type{"prediction"};

  int label = 0;
  /// One for each class; they sum to 1.
  std::vector<float> probabilities;
  /// One-against-the-rest classifiers only: each class's decision value, positive to accept.
  std::vector<float> decisions = {};
  /// Whether the sample is unlike every class. `label` is still the best guess.
  bool unfamiliar = false;

  /// The prediction of the likeliest class.
  static Prediction likeliest(std::vector<float> probabilities);

  bool operator==(const Prediction&) const = default;
  void fields(auto& archive) { archive(label, probabilities, decisions, unfamiliar); }
  bool finite() const;
};

}  // namespace descry
