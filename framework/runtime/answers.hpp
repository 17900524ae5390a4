#pragma once

#include <array>
#include <string>
#include <vector>

#include <descry/features.hpp>

#include "runtime/result.hpp"

namespace descry {

/// As much of a prediction as scoring needs: a study may hold millions.
struct Answer {
  /// The sample's position in its test set, and the child's suffix.
  std::uint32_t position = 0;
  std::string suffix;
  /// The label, then the next likeliest classes; -1 where there is none, as after a failure.
  std::array<int, 3> best{-1, -1, -1};
  float probability = 0;
  /// The classes whose one-against-the-rest classifier accepts the sample, if there are such.
  std::optional<std::vector<int>> accepted;

  void fields(auto& archive) { archive(position, suffix, best, probability, accepted); }
};

/// What one fitted pipeline says about one test set. A sample that a splitter skipped has no
/// answer.
struct Answers {
  std::vector<std::string> classes;
  std::vector<Answer> answers;
  /// Summed over the samples.
  std::vector<Cost> costs;
  std::uint64_t points = 0, samples = 0;
  /// The positions, in the test set and the training set, of samples with the very same points.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> twins;
  std::vector<std::string> notes;

  /// Takes in a sample's costs.
  void count(const Result& result);
  /// An empty `prediction` is a failure.
  void add(std::uint32_t position, const std::string& suffix, const Value& prediction);

  void fields(auto& archive) { archive(classes, answers, costs, points, samples, twins, notes); }
};

/// Throws unless the prediction fits the classes that its learner was given.
void check_prediction(const Prediction& prediction, std::size_t class_count);

}  // namespace descry
