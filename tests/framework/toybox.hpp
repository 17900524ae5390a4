#pragma once

#include "support/catch.hpp"
#include "support/program.hpp"

namespace descry::test {

inline const std::string toy_folder = DESCRY_BINARY_DIR "/tests/toys";

/// A workplace with the toy stages, and the pipeline `toy`: 3 classes of 4 objects in 2 views.
struct Toybox : Workplace {
  Toybox() {
    environment["DESCRY_PLUGIN_PATH"] = toy_folder + "/toys.so";
    write("toy.yaml",
          "stages:\n"
          "  data:     {use: toy}\n"
          "  move:     {use: shift}\n"
          "  features: {use: first}\n"
          "  label:    {use: nearest}\n");
  }

  /// What `descry check` says of a pipeline that it must refuse.
  std::string mistake(const std::string& text, Words options = {}) const {
    write("p.yaml", text);
    options.insert(options.begin(), {"check", "p.yaml"});
    const Finished finished = descry(options);
    CHECK(finished.status == 2);
    return finished.err;
  }

  /// Runs a command on a pipeline that extends `toy`.
  Json extended(const std::string& command, const std::string& text, Words options = {}) const {
    write("p.yaml", "extends: toy\n" + text);
    options.insert(options.begin(), {command, "p.yaml"});
    return json(options);
  }
};

/// The sum of one figure over the stages with an id.
inline int total(const Json& summary, const std::string& id, const std::string& figure) {
  int sum = 0;
  for (const Json& stage : summary["stages"])
    sum += stage["id"] == id ? stage[figure].get<int>() : 0;
  return sum;
}

inline std::vector<std::string> column(const Json& rows, const std::string& key) {
  std::vector<std::string> texts;
  for (const Json& row : rows)
    texts.push_back(row[key].is_string() ? row[key].get<std::string>() : row[key].dump());
  return texts;
}

using Texts = std::vector<std::string>;

}  // namespace descry::test
