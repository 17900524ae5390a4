// Whole runs on many clouds, with the cache on and empty, as a user's first run is.

#include <algorithm>
#include <csignal>
#include <thread>

#include <fmt/core.h>

#include "benchmarks/benchmark.hpp"
#include "runtime/stopwatch.hpp"
#include "support/program.hpp"
#include "support/table_scene.hpp"

namespace descry::bench {
namespace {

struct WholeRun {
  std::size_t clouds = 0;
  /// Clock time; and of that, what the stages took, if there is one thread.
  double seconds = 0, in_stages = 0;
  double in_classifier = 0, peak_megabytes = 0;
};

WholeRun measure(const test::Workplace& place, const test::Workplace::Words& command) {
  auto words = test::Workplace::program(command);
  words.insert(words.begin(), {"time", "--format=%M", "--output=peak"});
  words.emplace_back("--json");
  const Stopwatch stopwatch;
  const test::Finished finished = place.run(words);
  WholeRun run{.seconds = stopwatch.seconds()};
  if (finished.status != 0) throw Error(finished.err);
  const Json summary = Json::parse(finished.out);
  run.clouds = summary["samples"];
  for (const Json& stage : summary["stages"]) run.in_stages += stage["seconds"].get<double>();
  run.in_classifier = summary["stages"].back()["seconds"];
  run.peak_megabytes = std::stod(read_file(place / "peak")) * 1024 / 1e6;
  return run;
}

/// The built-in views of some objects a class, made during the run or read from files.
class ManyClouds {
 public:
  ManyClouds(int objects, bool on_disk)
      : data_{"--data", "synthetic", "--set", fmt::format("data.objects={}", objects)} {
    if (!on_disk) return;
    place_.json(with_data({"run", "sap", "--save", "data", "--out", "files", "--no-cache"}));
    place_.run({"sync"});  // Writing them out would slow the first run.
    data_ = {"--data", "files/data"};
  }

  WholeRun train(const std::string& pipeline, const test::Workplace::Words& options = {}) const {
    std::filesystem::remove_all(place_ / "cache");
    auto words = with_data({"train", pipeline, "-o", "m"});
    words.insert(words.end(), options.begin(), options.end());
    return measure(place_, words);
  }

 private:
  test::Workplace::Words with_data(test::Workplace::Words words) const {
    words.insert(words.end(), data_.begin(), data_.end());
    return words;
  }

  test::Workplace place_;
  test::Workplace::Words data_;
};

void time_training(int objects, const std::vector<std::string>& pipelines) {
  for (const bool on_disk : {true, false}) {
    const ManyClouds clouds(objects, on_disk);
    for (const std::string& pipeline : pipelines) {
      const WholeRun run = clouds.train(pipeline);
      const double before = run.seconds - run.in_classifier;
      fmt::print(
          "{:<13} {:>6} {:<8}  all cores: {:>6.1f} s to the classifier ({:.2f} ms a cloud), "
          "{:>5.1f} s in it, {:>4.0f} MB\n",
          pipeline, run.clouds, on_disk ? "files" : "built-in", before, 1e3 * before / run.clouds,
          run.in_classifier, run.peak_megabytes);
      std::fflush(stdout);
    }
  }
}

const Group scale_group(
    "scale",
    [] {
      for (const int objects : {5, 47})
        time_training(objects, {"sap-roll", "fpfh-bow-svm", "usc-bow-svm", "fusion-views"});
    },
    Group::Runs::when_named);

const Group full_scale_group(
    "full_scale",
    [] {
      time_training(463, {"fusion-views", "sap-roll", "fpfh-bow-svm"});
    },
    Group::Runs::when_named);

/// The quickest of three runs at each count, taken in turn so that both meet the same machine.
void compare_threads(const ManyClouds& clouds, const std::string& pipeline,
                     test::Workplace::Words options = {}) {
  const std::string name = pipeline + (options.empty() ? "" : " " + options.front());
  options.insert(options.end(), {"--threads", ""});
  std::array<std::vector<WholeRun>, 2> runs;
  for (int turn = 0; turn < 6; ++turn) {
    options.back() = std::to_string(1 + turn % 2);
    runs[turn % 2].push_back(clouds.train(pipeline, options));
  }
  const WholeRun one = std::ranges::min(runs[0], {}, &WholeRun::seconds);
  const WholeRun two = std::ranges::min(runs[1], {}, &WholeRun::seconds);
  fmt::print(
      "{:<15} {:>6} files: {:>6.2f} s on one thread, {:.1f}% of it outside the stages; "
      "two are {:.2f} times as fast\n",
      name, one.clouds, one.seconds, 100 * (1 - one.in_stages / one.seconds),
      one.seconds / two.seconds);
  std::fflush(stdout);
}

const Group threads_group(
    "threads",
    [] {
      const ManyClouds many(47, true), fewer(10, true);
      compare_threads(many, "sap");
      compare_threads(many, "sap", {"--no-cache"});
      compare_threads(many, "sap-roll");
      for (const char* pipeline : {"fpfh-bow-svm", "usc-bow-svm", "fusion-views"})
        compare_threads(fewer, pipeline);
    },
    Group::Runs::when_named);

void time_large_scenes() {
  const test::Workplace place;
  place.json({"train", "sap", "--data", "synthetic", "--set", "data.objects=2", "-o", "m"});
  for (const double zoom : {2.0, 3.7, 6.7}) {
    const Cloud scene = test::table_scene(1000, {12, true, zoom}).cloud;
    place.write("scene.ply", scene.exported().bytes);
    const WholeRun run = measure(place, {"predict", "m", "scene.ply", "--scene", "--threads", "1"});
    fmt::print("predict --scene, {:>8} points: {:.3f} s, {:.0f} MB\n", scene.points.size(),
               run.seconds, run.peak_megabytes);
  }
}

/// A study far too large to run, and one that is interrupted.
void time_stopping() {
  const test::Workplace place;
  const auto study = [](const char* name, const char* objects) {
    return test::Workplace::program({"compare", name, "--data", "synthetic", "--set", objects});
  };
  const Stopwatch refusal;
  const test::Finished refused = place.run(study("local-descriptors", "data.objects=463"));
  fmt::print("refused after {:.2f} s: {}", refusal.seconds(), refused.err);
  for (const int seconds : {1, 3, 9}) {
    const pid_t process = place.start(study("usc-bow-svm", "data.objects=47"));
    std::this_thread::sleep_for(std::chrono::seconds(seconds));
    const Stopwatch stopping;
    kill(process, SIGINT);
    const int status = place.wait(process).status;
    fmt::print("Ctrl-C after {} s: exit status {} in {:.3f} s\n", seconds, status,
               stopping.seconds());
  }
}

const Group limits_group(
    "limits", [] { time_large_scenes(), time_stopping(); }, Group::Runs::when_named);

}  // namespace
}  // namespace descry::bench
