// Every stage at its defaults, on a small and a large input. They come from the registry, so a new
// stage gets its rows by itself. Sources are under `readers`, and peers in the other groups.

#include "support/stages.hpp"

#include <fmt/core.h>

#include <descry/neighbours.hpp>

#include "benchmarks/benchmark.hpp"
#include "registry/registry.hpp"

namespace descry {
namespace {

/// A value of each built-in type, by the type's name, all made from one cloud.
struct ValuesOfCloud {
  std::map<std::string_view, Value> by_type;
  double pcr;

  ValuesOfCloud(const Value& cloud, const Value& mesh) : pcr(resolution(cloud.as<Cloud>())) {
    by_type = {{"cloud", cloud}, {"mesh", mesh}};
    for (const char* name : {"normals", "iss", "fpfh", "patches", "depth_buffer"}) {
      const Harness stage = test::stage(name);
      const Value value = stage.transform(inputs_for(stage.stage.type()));
      by_type[value.type().name] = value;
    }
  }

  std::vector<Value> inputs_for(const StageType& type) const {
    std::vector<Value> inputs;
    inputs.reserve(type.inputs.size());
    for (const Port& port : type.inputs) inputs.push_back(by_type.at(port.type->name));
    return inputs;
  }
};

/// Those that a stage needs in order to do anything.
Harness::Parameters needed_parameters(const std::string& name) {
  if (name == "select") return {{"attribute", "pan"}, {"every", "10"}};
  if (name == "subsample") return {{"fraction", "0.5"}};
  return {};
}

const bench::Group every_stage("stages", [] {
  const auto first = [](const char* path) { return test::load(test::shared(path))[0].value; };
  const Value mesh = first("data/household-meshes/bottle/bleach_cleanser.ply");
  const ValuesOfCloud small(first("data/samples/bun0.pcd"), mesh);
  const ValuesOfCloud large(first("data/scenes/learn0.pcd"), mesh);
  std::vector<ValuesOfCloud> training;
  std::vector<int> labels;
  for (const auto& sample : test::load(test::shared("data/tableware"))) {
    labels.push_back(static_cast<int>(training.size() / 9));
    training.emplace_back(sample.value, mesh);
  }

  Registry registry;
  for (const auto& [name, entry] : registry.all()) {
    const StageType& type = *entry.type;
    if (type.shape == Shape::source || entry.plugin->name == "pcl") continue;
    Harness stage(type, needed_parameters(name));
    stage.attributes.set("pan", 0);
    if (type.shape == Shape::learner) {
      std::vector<Value> rows;
      rows.reserve(training.size());
      for (const ValuesOfCloud& each : training) rows.push_back(each.inputs_for(type).front());
      bench::report(fmt::format("{}, fitting {} views", name, rows.size()),
                    bench::seconds([&] { stage.fit_values(rows, labels); }));
    }
    for (const ValuesOfCloud* values : {&small, &large}) {
      const std::vector<Value> inputs = values->inputs_for(type);
      const Cloud& cloud = values->by_type.at("cloud").as<Cloud>();
      const bool takes_mesh = *type.inputs.front().type == Mesh::type;
      if ((takes_mesh || name == "tabletop") && values == &small) continue;
      stage.resolution = values->pcr;
      bench::report(
          name + (takes_mesh ? ", a mesh" : fmt::format(", {} points", cloud.points.size())),
          bench::seconds([&] {
            type.shape == Shape::splitter ? void(stage.split_values(inputs))
                                          : void(stage.transform(inputs));
          }));
    }
  }
});

}  // namespace
}  // namespace descry
