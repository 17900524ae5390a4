#pragma once

// Descry inside another program, which links `Descry::descry`. Each class here loads once; its
// const members may then be called from any number of threads. A failure throws `descry::Error`.
//
// Clouds are in metres. Points that are not finite are dropped. Give a camera's view its
// `viewpoint`, as the training views had.

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/depth_image.hpp>
#include <descry/features.hpp>
#include <descry/geometry.hpp>
#include <descry/sample.hpp>

namespace descry {

class Runner;

struct LoadOptions {
  /// Overrides of the pipeline, as for `--set`: "features.radius=15 pcr".
  std::vector<std::string> sets;
  /// Plugin files or folders, as for `--plugin-path`.
  std::vector<std::filesystem::path> plugins;
  /// The most threads that one call uses, the caller's included. Zero means any that are idle.
  int threads = 0;
  /// For stages that are not part of a model, which keeps its own.
  std::uint64_t seed = 0;
};

struct Classification {
  std::string label;
  float probability = 0;
  /// Whether the object is unlike every class. `label` is still the best guess.
  bool unfamiliar = false;
  /// In the order of `classes()`.
  std::vector<float> probabilities;
};

/// Labels single objects, as `descry predict` does.
class Classifier {
 public:
  explicit Classifier(const std::filesystem::path& model, const LoadOptions& options = {});

  const std::vector<std::string>& classes() const;
  Classification classify(Cloud object) const;
  Classification classify(const DepthImage& object, const Intrinsics& intrinsics) const {
    return classify(cloud_from_depth(object, intrinsics));
  }

 private:
  std::shared_ptr<const Runner> runner_;
};

struct SceneObject : Classification {
  Cloud cloud;
  /// Relative to `cloud.origin`, as its points are.
  Vec3 centroid;
  Bounds box;
  /// What the stage that found the object says of it.
  Attributes attributes;
  /// Why `label` is empty: one object that cannot be described does not cost the others.
  std::string failure;
};

/// Finds the objects in a scene and labels each, as `descry predict --scene` does.
class SceneClassifier {
 public:
  /// `pipeline` finds the objects; by default it is the shipped `scene`.
  explicit SceneClassifier(const std::filesystem::path& model, const LoadOptions& options = {},
                           const std::string& pipeline = {});

  const std::vector<std::string>& classes() const;
  std::vector<SceneObject> classify(Cloud scene) const;
  std::vector<SceneObject> classify(const DepthImage& scene, const Intrinsics& intrinsics) const {
    return classify(cloud_from_depth(scene, intrinsics));
  }

 private:
  std::shared_ptr<const Runner> runner_;
};

/// Gives the result of one stage of a pipeline or a model, as `descry run --save` does.
class Extractor {
 public:
  /// `pipeline` is a file, a shipped name or a model. `stage` is an id in it; by default the last
  /// before the classifier.
  explicit Extractor(const std::string& pipeline, const std::string& stage = {},
                     const LoadOptions& options = {});

  /// `T` is what the stage gives: `Vector`, `LocalFeatures`, `Keypoints`, `Cloud` and so on.
  template <class T = Vector>
  T extract(Cloud cloud) const {
    return value(std::move(cloud)).as<T>();
  }
  /// For a stage at or after a splitter: one value for each part.
  std::vector<Value> extract_all(Cloud cloud) const;

 private:
  Value value(Cloud cloud) const;

  std::shared_ptr<const Runner> runner_;
};

}  // namespace descry
