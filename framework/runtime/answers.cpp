#include "runtime/answers.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace descry {

void check_prediction(const Prediction& prediction, std::size_t class_count) {
  if (prediction.probabilities.size() != class_count || prediction.label < 0 ||
      prediction.label >= static_cast<int>(class_count) ||
      (!prediction.decisions.empty() && prediction.decisions.size() != class_count)) {
    throw Error(fmt::format("its prediction has label {} and {} probabilities, for {} classes",
                            prediction.label, prediction.probabilities.size(), class_count));
  }
}

void Answers::count(const Result& result) {
  if (result.items.empty() || result.has_failure()) return;
  add_costs(costs, result.costs);
  points += result.points;
  ++samples;
}

void Answers::add(std::uint32_t position, const std::string& suffix, const Value& value) {
  Answer& answer = answers.emplace_back(Answer{position, suffix});
  if (!value) return;
  const auto& prediction = value.as<Prediction>();
  const std::vector<float>& probabilities = prediction.probabilities;
  answer.probability = probabilities[prediction.label];

  std::vector<int> order(probabilities.size());
  std::iota(order.begin(), order.end(), 0);
  const auto ranked = std::min(std::ssize(order), std::ssize(answer.best));
  std::ranges::partial_sort(order, order.begin() + ranked, {}, [&](int label) {
    return std::tuple(label != prediction.label, -probabilities[label], label);
  });
  std::copy_n(order.begin(), ranked, answer.best.begin());

  if (prediction.decisions.empty()) return;
  answer.accepted.emplace();
  for (int label = 0; label < std::ssize(prediction.decisions); ++label) {
    if (prediction.decisions[label] > 0) answer.accepted->push_back(label);
  }
}

}  // namespace descry
