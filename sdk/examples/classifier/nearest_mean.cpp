#include <descry/plugin.hpp>

struct NearestMean {
  double power = 4;

  static void declare(descry::Declaration<NearestMean>& stage) {
    stage.classifier("nearest_mean", "The class whose mean vector is nearest.");
    stage.parameter("power", &NearestMean::power, "A class weighs 1 / distance^power.")
        .between(1, 8);
  }

  /// What is learned. A model file holds the members that `fields` lists.
  struct State {
    descry::Matrix means;

    void fields(auto& archive) { archive(means); }
  };

  State fit(const descry::Training<descry::Vector>& training) const {
    descry::Matrix means(training.class_count, training.inputs[0]->values.size());
    std::vector<float> counts(training.class_count);
    for (const int label : training.labels) ++counts[label];
    for (std::size_t i = 0; i < training.inputs.size(); ++i) {
      const int label = training.labels[i];
      for (std::size_t k = 0; k < means.columns; ++k) {
        means.row(label)[k] += training.inputs[i]->values[k] / counts[label];
      }
    }
    return {means};
  }

  descry::Prediction operator()(const State& state, const descry::Vector& vector) const {
    std::vector<double> weights;
    double sum = 0;
    for (std::size_t label = 0; label < state.means.rows; ++label) {
      double squares = 1e-12;
      for (std::size_t k = 0; k < state.means.columns; ++k) {
        squares += std::pow(vector.values[k] - state.means.row(label)[k], 2);
      }
      sum += weights.emplace_back(std::pow(squares, -power / 2));
    }
    for (double& weight : weights) weight /= sum;
    return descry::Prediction::likeliest({weights.begin(), weights.end()});
  }
};

DESCRY_PLUGIN("nearest_mean", "1.0.0", NearestMean)
