#include "embed/runner.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include "runtime/compute.hpp"

namespace descry {
namespace {

/// Does for a cloud from memory what a reader does for one from a file.
Cloud admitted(Cloud cloud) {
  const std::size_t count = cloud.points.size();
  for (const std::size_t size : {cloud.normals.size(), cloud.colours.size()}) {
    if (size == 0 || size == count) continue;
    throw Error(fmt::format(
        "the cloud has {} points but {} normals or colours; give one for each point, or none",
        count, size));
  }
  if (!std::ranges::all_of(cloud.points, is_finite)) {
    std::vector<std::uint32_t> finite;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (is_finite(cloud.points[i])) finite.push_back(i);
    }
    cloud = cloud.subset(finite);
  }
  std::ranges::replace_if(cloud.normals, std::not_fn(is_finite), Vec3{});
  require_points(cloud);
  return cloud;
}

}  // namespace

Runner::Runner(Request request, const LoadOptions& options, const Choice& choose)
    : threads_(options.threads) {
  Registry registry(options.plugins);
  for (const auto& [path, reason] : registry.refused()) {
    if (std::ranges::count(options.plugins, path) == 0) continue;
    throw UsageError(fmt::format("refused {}: {}", path.string(), reason));
  }
  request.sets = options.sets;
  const Experiment experiment(request, registry);
  if (experiment.wirings.size() > 1 || experiment.wirings.front().size() > 1) {
    throw UsageError(experiment.name +
                     " has variants or `tune`; give one pipeline, or a model trained from it");
  }
  const Wiring& wiring = experiment.wirings.front().front();
  Plan::Paths paths(plan_, wiring, options.seed);
  for (const int stage : choose(wiring)) {
    wanted_.push_back(paths.node(stage, wiring.stages[stage].when));
  }
  if (!plan_.learnings.empty()) {
    throw UsageError(
        fmt::format("\"{}\" of {} must be fitted first; load a model from `descry train`, or ask "
                    "for an earlier stage",
                    plan_.learnings.front().id, experiment.name));
  }
}

Runner::Outcome Runner::run(Cloud cloud) const {
  const Value input = Value::of(admitted(std::move(cloud)));
  const Data data{.samples = {Sample{}},
                  .load = [&](std::size_t, std::uint64_t*) { return Value(input); }};
  Run run(plan_, data, {.keep_going = true});
  std::vector<int> wanted;
  wanted.reserve(wanted_.size());
  for (const int node : wanted_) wanted.push_back(run.add_step(node, none));

  // No flow graph: while it waited for one, a caller could be handed another caller's cloud.
  std::vector<Result> results;
  const auto work = [&] {
    for (int step = 0; step < std::ssize(run.steps); ++step) {
      results.push_back(compute(run, step, 0, [&](int i) -> const Result& { return results[i]; }));
    }
  };
  threads_ > 0 ? tbb::task_arena(threads_).execute(work) : work();

  Outcome outcome{.failures = run.ledger.failures()};
  for (const int step : wanted) outcome.results.push_back(results[step]);
  return outcome;
}

const std::vector<std::string>& Runner::classes() const {
  return plan_.nodes[plan_.learner_of(wanted_.front())].trained->fit.classes;
}

}  // namespace descry
