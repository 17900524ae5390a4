#pragma once

#include <string>

#include "support/folder.hpp"
#include "support/stages.hpp"

namespace descry::test {

inline Stage dataset(const std::filesystem::path& path, Harness::Parameters parameters = {}) {
  parameters.emplace_back("path", path);
  return stage("dataset", parameters).stage;
}

/// A file as `dataset` reads it; a cloud is a mesh without triangles.
inline Mesh read(const std::filesystem::path& file, const Harness::Parameters& parameters = {}) {
  const Stage source = dataset(file, parameters);
  const Value value = source.load(source.list().samples.at(0));
  return value.get_if<Mesh>() ? value.as<Mesh>() : Mesh{value.as<Cloud>()};
}

/// The cloud of a file with this name and content.
inline Cloud read_bytes(const std::string& name, std::string_view bytes,
                        const Harness::Parameters& parameters = {}) {
  return read(Folder().write(name, bytes), parameters).vertices;
}

}  // namespace descry::test
