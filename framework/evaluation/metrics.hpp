#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace descry {

/// One answer beside the truth. Classes are those of the whole evaluation.
struct Outcome {
  std::uint32_t sample = 0;
  std::string suffix;
  /// The positions of the seed and of its split.
  int seed = 0, split = 0;
  int truth = 0;
  /// -1 after a failure, which counts as wrong.
  int predicted = -1;
  float probability = 0;
  /// Children share their parent's weight of 1.
  float weight = 1;
  bool in_top3 = false;

  /// How one-against-the-rest classifiers decided.
  struct Decisions {
    bool own_accepts = false;
    int others_accepting = 0, others = 0;
  };
  std::optional<Decisions> decisions;
};

/// Weights summed for each class: all that accuracy, recall, precision and F1 depend on.
struct Counts {
  std::vector<double> actual, predicted, right;

  explicit Counts(std::size_t classes) : actual(classes), predicted(classes), right(classes) {}
  void add(int truth, int answer, double weight);

  double recall(std::size_t label) const;
  double precision(std::size_t label) const;
  double accuracy() const;
  /// The two means are over the classes that have test samples.
  double mean_recall() const;
  double macro_f1() const;
  /// One of the three, by name.
  double metric(const std::string& name) const;
};

Counts count(std::span<const Outcome> outcomes, std::size_t classes);

/// A metric for each seed. The outcomes must be in order of their seeds.
std::vector<double> by_seed(std::span<const Outcome> outcomes, std::size_t classes,
                            const std::string& metric);
double mean(const std::vector<double>& values);
/// The standard deviation of a sample; zero for one value.
double spread(const std::vector<double>& values);

double top3(std::span<const Outcome> outcomes);

/// The rates of one-against-the-rest classifiers.
struct BinaryRates {
  /// The share of samples that their own class's classifier accepts.
  double binary = 0;
  /// The share that it accepts while all the others reject.
  double exact = 0;
  /// The share of the other classifiers' decisions that are to accept.
  double false_positive = 0;
};

std::optional<BinaryRates> binary_rates(std::span<const Outcome> outcomes);

}  // namespace descry
