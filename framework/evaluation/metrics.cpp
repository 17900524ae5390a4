#include "evaluation/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace descry {
namespace {

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

double sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double mean_over_tested(const Counts& counts, const auto& of_class) {
  double total = 0, tested = 0;
  for (std::size_t label = 0; label < counts.actual.size(); ++label) {
    if (counts.actual[label] == 0) continue;
    total += of_class(label);
    ++tested;
  }
  return ratio(total, tested);
}

double weighted_share(std::span<const Outcome> outcomes, const auto& share_of) {
  double part = 0, whole = 0;
  for (const Outcome& outcome : outcomes) {
    part += outcome.weight * static_cast<double>(share_of(outcome));
    whole += outcome.weight;
  }
  return ratio(part, whole);
}

}  // namespace

void Counts::add(int truth, int answer, double weight) {
  actual[truth] += weight;
  if (answer >= 0) predicted[answer] += weight;
  if (answer == truth) right[truth] += weight;
}

double Counts::recall(std::size_t label) const { return ratio(right[label], actual[label]); }
double Counts::precision(std::size_t label) const { return ratio(right[label], predicted[label]); }
double Counts::accuracy() const { return ratio(sum(right), sum(actual)); }

double Counts::mean_recall() const {
  return mean_over_tested(*this, [&](std::size_t label) { return recall(label); });
}

double Counts::macro_f1() const {
  return mean_over_tested(*this, [&](std::size_t label) {
    return 2 * right[label] / (actual[label] + predicted[label]);
  });
}

double Counts::metric(const std::string& name) const {
  return name == "mean_recall" ? mean_recall() : name == "macro_f1" ? macro_f1() : accuracy();
}

Counts count(std::span<const Outcome> outcomes, std::size_t classes) {
  Counts counts(classes);
  for (const Outcome& outcome : outcomes)
    counts.add(outcome.truth, outcome.predicted, outcome.weight);
  return counts;
}

std::vector<double> by_seed(std::span<const Outcome> outcomes, std::size_t classes,
                            const std::string& metric) {
  std::vector<double> values;
  while (!outcomes.empty()) {
    const auto end = std::ranges::upper_bound(outcomes, outcomes.front().seed, {}, &Outcome::seed);
    values.push_back(count({outcomes.begin(), end}, classes).metric(metric));
    outcomes = {end, outcomes.end()};
  }
  return values;
}

double mean(const std::vector<double>& values) {
  return ratio(sum(values), static_cast<double>(values.size()));
}

double spread(const std::vector<double>& values) {
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(ratio(squares, static_cast<double>(values.size()) - 1));
}

double top3(std::span<const Outcome> outcomes) {
  return weighted_share(outcomes, [](const Outcome& outcome) { return outcome.in_top3; });
}

std::optional<BinaryRates> binary_rates(std::span<const Outcome> outcomes) {
  if (std::ranges::none_of(outcomes,
                           [](const Outcome& each) { return each.decisions.has_value(); })) {
    return std::nullopt;
  }
  const auto rate = [&](const auto& of) {
    return weighted_share(outcomes, [&](const Outcome& each) {
      return of(each.decisions.value_or(Outcome::Decisions{}));
    });
  };
  using Decisions = Outcome::Decisions;
  return BinaryRates{
      rate([](Decisions each) { return each.own_accepts; }),
      rate([](Decisions each) { return each.own_accepts && each.others_accepting == 0; }),
      rate([](Decisions each) { return ratio(each.others_accepting, each.others); })};
}

}  // namespace descry
