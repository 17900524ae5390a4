#include "runtime/compute.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include <descry/features.hpp>
#include <descry/parallel.hpp>

#include "plan/resolution_stages.hpp"
#include "runtime/answers.hpp"
#include "runtime/guard.hpp"

namespace descry {
namespace {

const Cloud* points_of(const Value& value) {
  const Mesh* mesh = value.get_if<Mesh>();
  return mesh ? &mesh->vertices : value.get_if<Cloud>();
}

std::size_t element_count(const Value& value) {
  if (const Cloud* cloud = points_of(value)) return cloud->points.size();
  if (const auto* keypoints = value.get_if<Keypoints>()) return keypoints->indices.size();
  const auto* features = value.get_if<LocalFeatures>();
  return features ? features->matrix.rows : 0;
}

std::uint64_t content_of(const Value& value) {
  const Cloud* cloud = points_of(value);
  if (!cloud) return digest(value.bytes());
  return hash_parts({to_bytes(std::uint64_t{cloud->points.size()}), bytes_of(cloud->points),
                     to_bytes(cloud->origin)});
}

Result thin(Result result, std::size_t rows) {
  for (Item& item : result.items) {
    if (!item.value) continue;
    const std::size_t share = (rows + result.items.size() - 1) / result.items.size();
    item.value = item.value.type().thinned(item.value.data(), share, item.seed);
  }
  return result;
}

/// One node at work on one sample.
class Computation {
 public:
  Computation(Run& run, const Step& step, std::uint32_t sample)
      : run_(run), step_(step), node_(run.plan.nodes[step.node]), sample_(sample) {}

  Result load() {
    Result result{{{.attributes = run_.data.samples[sample_].attributes}}};
    Item& item = result.items.front();
    attempt(item, [&] {
      Value value = run_.load(sample_);
      check_finite(value);
      item.value = std::move(value);
    });
    if (item.value) {
      result.points = element_count(item.value);
      result.content = item.seed = content_of(item.value);
    }
    return booked(std::move(result));
  }

  Result apply(const std::function<const Result&(int)>& results) {
    Result result;
    result.costs.reserve(node_.ancestry.size());
    const Result* first = nullptr;
    for (const int input : step_.inputs) {
      inputs_.push_back(input == none ? nullptr : &results(input));
      if (!first) first = inputs_.back();
      if (input != none) merge_costs(result.costs, inputs_.back()->costs);
    }
    if (step_.resolution != none) {
      resolutions_ = &results(step_.resolution);
      merge_costs(result.costs, resolutions_->costs);
    }
    result.points = first->points;
    result.content = first->content;

    if (first->items.size() == 1) {
      result.items = apply_to(first->items.front(), 0);
      return booked(std::move(result));
    }
    std::vector<std::vector<Item>> made(first->items.size());
    parallel_each(made.size(), [&](std::size_t i) { made[i] = apply_to(first->items[i], i); });
    for (std::vector<Item>& items : made)
      std::ranges::move(items, std::back_inserter(result.items));
    return booked(std::move(result));
  }

 private:
  std::vector<Item> apply_to(const Item& parent, std::size_t index) {
    const Item failed{parent.suffix, parent.attributes, parent.seed};
    std::vector<Value> values;
    for (const Result* input : inputs_) {
      values.push_back(input ? input->items[index].value : Value{});
      if (input && !values.back()) return {failed};
    }
    if (enters_later(parent.value)) return {parent};

    Call call{values, digest(node_.seed, parent.seed), 0, &parent.attributes};
    if (const Fit* fit = run_.fit_of(step_.node, step_.set)) call.state = fit->state;
    if (node_.learning != none && !call.state) return {failed};
    if (node_.stage.uses_pcr()) {
      const Value& resolution = resolutions_ ? resolutions_->items[index].value : call.state;
      if (!resolution) return {failed};
      call.resolution = resolution.as<Resolution>().metres;
    }

    std::vector<Item> items{failed};
    attempt(parent, [&] {
      items = node_.type().shape == Shape::splitter ? children(parent, call) : lone(failed, call);
    });
    return items;
  }

  /// A source may give a cloud where the pipeline begins with meshes; it enters at its own type.
  bool enters_later(const Value& value) const {
    const TypeName& taken = *node_.type().inputs.front().type;
    const TypeName& given = *node_.type().outputs.front();
    return node_.type().inputs.size() == 1 && value.type() != taken &&
           (value.type() == given || taken == given);
  }

  std::vector<Item> lone(Item item, const Call& call) const {
    item.value = node_.stage.transform(call);
    check_finite(item.value);
    const int learner = run_.plan.learner_of(step_.node);
    if (const auto* prediction = item.value.get_if<Prediction>(); prediction && learner != none) {
      check_prediction(*prediction, run_.fit_of(learner, step_.set)->classes.size());
    }
    return {std::move(item)};
  }

  std::vector<Item> children(const Item& parent, const Call& call) const {
    std::vector<Item> items;
    for (Child<Value>& child : node_.stage.split(call)) {
      check_finite(child.value);
      Item item{fmt::format("{}#{}", parent.suffix, items.size()), parent.attributes,
                digest(parent.seed, std::uint64_t{items.size()}), std::move(child.value)};
      for (const auto& [name, text] : child.attributes.entries) item.attributes.set(name, text);
      items.push_back(std::move(item));
    }
    return items;
  }

  void attempt(const Item& item, const std::function<void()>& work) {
    const std::string& own = run_.data.samples[sample_].id;
    const std::string child = item.suffix.empty() ? std::string() : own + item.suffix;
    const std::string& id = child.empty() ? own : child;
    const Stopwatch stopwatch;
    const std::string reason =
        guarded({node_.id.c_str(), node_.type().name.c_str(), id.c_str()}, work);
    seconds_ += stopwatch.seconds();
    ++calls_;
    if (!reason.empty()) run_.ledger.fail(sample_, {id, node_.id, reason});
  }

  Result booked(Result result) {
    Cost cost{node_.key, seconds_};
    for (const Item& item : result.items)
      cost.size += static_cast<double>(element_count(item.value));
    merge_costs(result.costs, {cost});
    run_.ledger.called(step_.node, sample_, calls_, seconds_);
    return result;
  }

  Run& run_;
  const Step& step_;
  const Node& node_;
  std::uint32_t sample_;
  std::vector<const Result*> inputs_;
  const Result* resolutions_ = nullptr;
  std::atomic<std::size_t> calls_ = 0;
  std::atomic<double> seconds_ = 0;
};

}  // namespace

void check_finite(const Value& value) {
  if (value.type().finite && !value.type().finite(value.data())) {
    throw Error(fmt::format("its {} holds NaN or infinity", value.type().name));
  }
}

Result compute(Run& run, int step, std::uint32_t sample,
               const std::function<const Result&(int)>& results) {
  const Step& bound = run.steps[step];
  if (bound.rows > 0) return thin(results(bound.inputs.front()), bound.rows);
  Computation computation(run, bound, sample);
  return bound.inputs.empty() ? computation.load() : computation.apply(results);
}

}  // namespace descry
