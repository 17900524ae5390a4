#include <algorithm>

#include <fmt/core.h>

#include <descry/descry.hpp>

#include "embed/runner.hpp"
#include "pipeline/locate.hpp"

namespace descry {
namespace {

std::string told(const Failure& failure) {
  return fmt::format("stage \"{}\" failed: {}", failure.stage, failure.reason);
}

/// Whether the item with one suffix is the item with another, or a part of it.
bool descends(const std::string& suffix, const std::string& from) {
  return (suffix + '#').starts_with(from + '#');
}

int labelling_stage(const Wiring& wiring) {
  const WiredStage& last = wiring.stages.back();
  if (last.gives(Prediction::type) && last.trained) return wiring.output();
  throw last.place.error(fmt::format(
      "the last stage, \"{}\", is no trained classifier; to get its results, use an Extractor",
      last.id));
}

int finding_stage(const Wiring& wiring) {
  for (int i = wiring.output(); i > 0; --i) {
    if (wiring.stages[i].type().shape == Shape::splitter && !wiring.stages[i].trained) return i;
  }
  throw UsageError("the scene pipeline has no stage that splits a scene into objects");
}

std::vector<Value> values_of_all(const Runner::Outcome& outcome) {
  if (!outcome.failures.empty()) throw Error(told(outcome.failures.front()));
  std::vector<Value> values;
  for (const Item& item : outcome.results.front().items) values.push_back(item.value);
  return values;
}

Value only_value(const Runner::Outcome& outcome, std::string_view advice) {
  const std::vector<Value> values = values_of_all(outcome);
  if (values.size() == 1) return values.front();
  throw Error(fmt::format("the pipeline split the cloud into {} parts; {}", values.size(), advice));
}

Classification named(const Value& value, const std::vector<std::string>& classes) {
  const auto& prediction = value.as<Prediction>();
  return {classes[prediction.label], prediction.probabilities[prediction.label],
          prediction.unfamiliar, prediction.probabilities};
}

}  // namespace

Classifier::Classifier(const std::filesystem::path& model, const LoadOptions& options)
    : runner_(std::make_shared<Runner>(
          Request{.pipelines = {model}, .model = model}, options,
          [](const Wiring& wiring) { return std::vector{labelling_stage(wiring)}; })) {}

const std::vector<std::string>& Classifier::classes() const { return runner_->classes(); }

Classification Classifier::classify(Cloud object) const {
  return named(only_value(runner_->run(std::move(object)), "use a SceneClassifier"), classes());
}

SceneClassifier::SceneClassifier(const std::filesystem::path& model, const LoadOptions& options,
                                 const std::string& pipeline)
    : runner_(std::make_shared<Runner>(
          Request{.pipelines = {pipeline.empty() ? shipped_pipeline("scene") : pipeline},
                  .model = model},
          options, [](const Wiring& wiring) {
            return std::vector{labelling_stage(wiring), finding_stage(wiring)};
          })) {}

const std::vector<std::string>& SceneClassifier::classes() const { return runner_->classes(); }

std::vector<SceneObject> SceneClassifier::classify(Cloud scene) const {
  const Runner::Outcome outcome = runner_->run(std::move(scene));
  const std::vector<Item>& found = outcome.results.back().items;
  std::vector<SceneObject> objects;
  for (const Item& label : outcome.results.front().items) {
    const Item& source = *std::ranges::find_if(
        found, [&](const Item& each) { return descends(label.suffix, each.suffix); });
    SceneObject object{label.value ? named(label.value, classes()) : Classification{}};
    for (const Failure& failure : outcome.failures) {
      if (descends(label.suffix, failure.sample)) object.failure = told(failure);
    }
    if (!source.value) throw Error(object.failure);
    object.cloud = source.value.as<Cloud>();
    object.centroid = centroid(object.cloud.points);
    object.box = bounds(object.cloud.points);
    object.attributes = source.attributes;
    objects.push_back(std::move(object));
  }
  return objects;
}

Extractor::Extractor(const std::string& pipeline, const std::string& stage,
                     const LoadOptions& options)
    : runner_(std::make_shared<Runner>(
          Request{.pipelines = {pipeline}, .saves_stages = !stage.empty()}, options,
          [&](const Wiring& wiring) {
            int last = wiring.output();
            while (wiring.stages[last].gives(Prediction::type)) --last;
            return std::vector{stage.empty() ? last : wiring.index_of(stage)};
          })) {}

std::vector<Value> Extractor::extract_all(Cloud cloud) const {
  return values_of_all(runner_->run(std::move(cloud)));
}

Value Extractor::value(Cloud cloud) const {
  return only_value(runner_->run(std::move(cloud)), "use extract_all");
}

}  // namespace descry
