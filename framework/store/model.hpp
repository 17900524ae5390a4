#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace descry {

/// A trained pipeline as its file holds it. A change to the layout needs a new format version.
struct Model {
  struct Stage {
    std::string id, use;
    std::int32_t revision = 0;
    std::string plugin, plugin_version;
    /// A YAML map of every parameter.
    std::string parameters;
    /// For each input the id of the stage that gives it, or nothing.
    std::vector<std::string> inputs;
    /// The run's seed, so that a random stage draws as it did in training.
    std::uint64_t seed = 0;
    /// Learners only.
    std::vector<std::string> classes;
    std::string state;

    void fields(auto& archive) {
      archive(id, use, revision, plugin, plugin_version, parameters, inputs, seed, classes, state);
    }
  };

  std::string name, description;
  std::uint64_t training_samples = 0;
  /// The first is the source. It is kept for the record, with the parameters that were set on it.
  std::vector<Stage> stages;

  void fields(auto& archive) { archive(name, description, training_samples, stages); }
};

bool is_model_file(const std::filesystem::path& path);
/// Refuses, by name, a file that is cut short, altered or of a newer format.
Model read_model(const std::filesystem::path& path);
void write_model(const std::filesystem::path& path, const Model& model);

}  // namespace descry
