#include <algorithm>
#include <set>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace descry {
namespace {

TEST_CASE("real data sets are listed and read", "[data]") {
  using Row = std::tuple<std::string, std::size_t, std::size_t, std::size_t>;
  const auto [folder, samples, classes, groups] =
      GENERATE(Row{"washington-300", 600, 51, 300}, Row{"washington-masked", 137, 2, 8},
               Row{"washington-pcd", 29, 25, 28}, Row{"tableware", 104, 12, 0},
               Row{"modelnet10", 4899, 10, 0}, Row{"household-meshes", 41, 8, 0},
               Row{"scenes", 12, 0, 0}, Row{"samples", 6, 0, 0});
  CAPTURE(folder);
  std::set<std::string> labels{""}, objects{""};
  const auto loaded = test::load(test::shared("data/" + folder));
  for (const auto& [sample, value] : loaded) {
    labels.insert(sample.label);
    objects.insert(sample.group);
  }
  CHECK(loaded.size() == samples);
  CHECK(labels.size() - 1 == classes);
  CHECK(objects.size() - 1 == groups);
}

}  // namespace
}  // namespace descry
