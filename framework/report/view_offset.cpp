#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include <descry/features.hpp>
#include <descry/parallel.hpp>
#include <descry/random.hpp>

#include "report/exhibits.hpp"
#include "runtime/pass.hpp"

namespace descry::report {
namespace {

constexpr std::size_t most_curves = 12, most_offsets = 40, partners_of_a_kind = 72;

struct DescribedView {
  const Sample* sample = nullptr;
  int object = 0;
  double position = 0;
  /// The attributes that partners must share.
  std::vector<std::optional<double>> same;
  Value vector;
};

/// The kind is 0 for one object, 1 for one class, and 2 for the rest.
struct ViewPair {
  int kind = 0;
  double offset = 0, distance = 0;
};

/// Whole objects, from each class in turn.
Members offset_samples(const Data& data, std::size_t count) {
  const std::vector<int> objects = data.groups(data.all());
  std::map<std::string, int> class_size;
  std::map<int, int> turn_of;
  std::map<std::pair<int, int>, Members> by_turn;
  for (const std::uint32_t i : data.all()) {
    const std::string& label = data.samples[i].label;
    if (label.empty()) continue;
    if (!turn_of.contains(objects[i])) turn_of[objects[i]] = class_size[label]++;
    by_turn[{turn_of[objects[i]], objects[i]}].push_back(i);
  }
  Members samples;
  for (const auto& [turn, views] : by_turn) {
    if (samples.size() < count) samples.insert(samples.end(), views.begin(), views.end());
  }
  std::ranges::sort(samples);
  return samples;
}

double distance_between(const Vector& a, const Vector& b, const std::string& measure) {
  const bool is_manhattan = measure == "manhattan", is_chi2 = measure == "chi2";
  double sum = 0;
  for (std::size_t i = 0; i < std::min(a.values.size(), b.values.size()); ++i) {
    const double gap = std::abs(a.values[i] - b.values[i]);
    const double size = is_chi2 ? std::abs(a.values[i]) + std::abs(b.values[i]) : 1;
    if (gap > 0) sum += is_manhattan ? gap : gap * gap / size;
  }
  return measure == "euclidean" ? std::sqrt(sum) : sum;
}

/// Each view meets a bounded random choice of the others, so the work does not grow as a square.
std::vector<ViewPair> pairs_of(const std::vector<DescribedView>& views, std::size_t index,
                               const ViewOffsetSpec& spec) {
  const DescribedView& view = views[index];
  std::array<std::vector<const DescribedView*>, 3> partners;
  for (const DescribedView& other : views) {
    if (&other == &view || other.same != view.same) continue;
    const bool is_of_class = other.sample->label == view.sample->label;
    partners[other.object == view.object ? 0 : is_of_class ? 1 : 2].push_back(&other);
  }
  Random random(index);
  std::vector<ViewPair> pairs;
  for (int kind = 0; kind < 3; ++kind) {
    const std::size_t count = partners[kind].size();
    for (std::size_t i = 0; i < std::min(count, partners_of_a_kind); ++i) {
      std::swap(partners[kind][i], partners[kind][i + random.below(count - i)]);
      const DescribedView& other = *partners[kind][i];
      const double gap = view.position - other.position;
      pairs.push_back(
          {kind, std::abs(spec.period > 0 ? std::remainder(gap, spec.period) : gap),
           distance_between(view.vector.as<Vector>(), other.vector.as<Vector>(), spec.distance)});
    }
  }
  return pairs;
}

/// Offsets stand for themselves if there are few, and else fall into bins of a round width.
double bin_width(const std::vector<std::vector<ViewPair>>& pairs) {
  constexpr double finest = 1e-3;
  std::set<double> offsets;
  for (const std::vector<ViewPair>& some : pairs) {
    for (const ViewPair& pair : some) offsets.insert(std::round(pair.offset / finest) * finest);
  }
  if (offsets.size() <= most_offsets) return finest;
  const double least = *offsets.rbegin() / 20, power = std::pow(10, std::floor(std::log10(least)));
  return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/// The median is the default, since one wild descriptor can swamp a mean of squares.
Json average_of(std::vector<double>& distances, const ViewOffsetSpec& spec) {
  if (distances.empty()) return nullptr;
  if (spec.average == "mean") return mean(distances);
  std::ranges::sort(distances);
  return (distances[(distances.size() - 1) / 2] + distances[distances.size() / 2]) / 2;
}

/// Rows of an offset and the average distance of each kind.
Json curve_of(const std::vector<DescribedView>& views, const ViewOffsetSpec& spec) {
  std::vector<std::vector<ViewPair>> pairs(views.size());
  parallel_each(views.size(), [&](std::size_t i) { pairs[i] = pairs_of(views, i, spec); });
  const double step = spec.step > 0 ? spec.step : bin_width(pairs);
  std::map<double, std::array<std::vector<double>, 3>> bins;
  for (const std::vector<ViewPair>& some : pairs) {
    for (const auto& [kind, offset, distance] : some)
      bins[std::round(offset / step) / (1 / step)][kind].push_back(distance);
  }
  Json points = Json::array();
  for (auto& [offset, kinds] : bins) {
    Json& point = points.emplace_back(Json::array({offset}));
    for (std::vector<double>& distances : kinds) point.push_back(average_of(distances, spec));
  }
  return points;
}

std::vector<DescribedView> views_at(Run& run, int node, const ViewOffsetSpec& spec) {
  const std::vector<int> objects = run.data.groups(run.data.all());
  std::vector<std::vector<DescribedView>> by_sample(objects.size());
  const Want want{run.add_step(node, none), offset_samples(run.data, spec.samples)};
  pass(run, "Comparing views", {want}, [&](auto, std::uint32_t sample, const Result& result) {
    for (const Item& item : result.items) {
      const std::optional<double> position = item.attributes.number(spec.attribute);
      if (!item.value || !position) continue;
      DescribedView view{&run.data.samples[sample], objects[sample], *position, {}, item.value};
      for (const std::string& name : spec.same) view.same.push_back(item.attributes.number(name));
      by_sample[sample].push_back(std::move(view));
    }
  });
  std::vector<DescribedView> views;
  for (std::vector<DescribedView>& some : by_sample)
    std::ranges::move(some, std::back_inserter(views));
  return views;
}

/// The distinct global descriptors by the first variant to use each; the best, if there are many.
std::map<std::size_t, int> descriptors_of(const Evaluation& evaluation) {
  std::map<std::size_t, int> node_by_variant;
  std::set<int> seen;
  for (const std::vector<std::size_t>& variants :
       {family_leaders(evaluation), evaluation.ranking}) {
    for (const std::size_t variant : variants) {
      const std::vector<int> nodes = untrained_nodes(evaluation, variant, 0, Vector::type);
      if (!nodes.empty() && seen.size() < most_curves && seen.insert(nodes.back()).second)
        node_by_variant[variant] = nodes.back();
    }
  }
  return node_by_variant;
}

}  // namespace

void add_view_offset(Json& results, const Evaluation& evaluation, const Spec& spec) {
  if (!spec.view_offset) return;
  const ViewOffsetSpec& wanted = *spec.view_offset;
  RunOptions options = evaluation.run.options;
  options.keep_going = true;
  Run run(evaluation.planned.plan, evaluation.data, options);
  const std::map<std::size_t, int> descriptors = descriptors_of(evaluation);
  Json curves = Json::array();
  for (const auto& [variant, node] : descriptors) {
    const Json points = curve_of(views_at(run, node, wanted), wanted);
    if (points.empty()) continue;
    curves.push_back(
        {{"variant", evaluation.experiment.variants[variant].name}, {"points", points}});
  }
  results["view_offset"] = {{"attribute", wanted.attribute},
                            {"distance", wanted.distance},
                            {"average", wanted.average},
                            {"curves", curves}};
  if (!curves.empty()) return;
  results["notes"].push_back(
      descriptors.empty()
          ? "`view_offset` is left out: no variant has a global descriptor that needs no training."
          : fmt::format(
                "`view_offset` is left out: it needs views with a number as their "
                "attribute \"{}\", which this data lacks; `descry info` lists those it has.",
                wanted.attribute));
}

}  // namespace descry::report
