#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/features.hpp>
#include <descry/harness.hpp>

namespace descry::test {

/// A built-in stage, loaded from its plugin by name.
Harness stage(const std::string& name, const Harness::Parameters& parameters = {});

/// A path under `DESCRY_SHARED`. Tag the tests that use it [data].
std::filesystem::path shared(const std::filesystem::path& relative);

struct LoadedSample {
  Sample sample;
  Value value;

  const Cloud& cloud() const { return value.as<Cloud>(); }
};

/// Every `step`-th sample of a source.
std::vector<LoadedSample> load(const Harness& source, std::size_t step = 1);
/// Every `step`-th sample of a file or folder, as `dataset` reads it.
std::vector<LoadedSample> load(const std::filesystem::path& path, std::size_t step = 1);

}  // namespace descry::test
