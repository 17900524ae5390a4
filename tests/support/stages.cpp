#include "support/stages.hpp"

#include <cstdlib>

#include "registry/registry.hpp"

namespace descry::test {

Harness stage(const std::string& name, const Harness::Parameters& parameters) {
  static Registry registry;
  return {*registry.find(name).type, parameters};
}

std::filesystem::path shared(const std::filesystem::path& relative) {
  const char* root = std::getenv("DESCRY_SHARED");
  if (!root) throw Error("set DESCRY_SHARED to the folder that holds data/ and reference/");
  return root / relative;
}

std::vector<LoadedSample> load(const Harness& source, std::size_t step) {
  const std::vector<Sample> samples = source.stage.list().samples;
  std::vector<LoadedSample> loaded;
  for (std::size_t i = 0; i < samples.size(); i += step) {
    loaded.push_back({samples[i], source.stage.load(samples[i])});
  }
  return loaded;
}

std::vector<LoadedSample> load(const std::filesystem::path& path, std::size_t step) {
  return load(stage("dataset", {{"path", path}}), step);
}

}  // namespace descry::test
