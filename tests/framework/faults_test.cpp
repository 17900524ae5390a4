#include <csignal>
#include <thread>

#include <descry/random.hpp>

#include "framework/toybox.hpp"

namespace descry::test {
namespace {

using namespace std::chrono_literals;

/// A study of 120 samples that sleeps in its descriptor, with two learners along its path.
struct SlowStudy : Toybox {
  explicit SlowStudy(int pause = 20) {
    write("slow.yaml",
          "extends: toy\n"
          "stages:\n"
          "  data: {objects: 20, noise: 0.5}\n"
          "  features.pause: " +
              std::to_string(pause) +
              "\n"
              "  spy: {use: spy, after: features}\n"
              "grid: {label.bias: [0, 0.2]}\n");
  }

  static Words compare(const std::string& out, const Words& more = {}) {
    Words words{"compare", "slow.yaml", "--threads", "2", "--out", out};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
  std::string predictions(const std::string& out) const {
    return read_file(path() / out / "predictions.csv");
  }
  std::string unbroken_predictions(Words more = {}) const {
    more.insert(more.end(), {"--no-cache", "--set", "features.pause=0"});
    json(compare("unbroken", more));
    return predictions("unbroken");
  }
  void wait_for(const std::string& name) const {
    for (int tries = 0; tries < 6000 && !std::filesystem::exists(path() / name); ++tries)
      std::this_thread::sleep_for(10ms);
  }
};

TEST_CASE("Ctrl-C stops in the middle of a stage, and keeps finished work") {
  const SlowStudy box(0);
  // Object 30 hangs, so the run ends only if the interruption does not wait for it.
  const Workplace::Words command{"run",       "toy",
                                 "--set",     "data.objects=20",
                                 "--set",     "features={fault: hang, on_object: 30}",
                                 "--save",    "features",
                                 "--out",     "out",
                                 "--threads", "1"};
  box.write("hang", "");
  const pid_t process = box.start(Workplace::program(command));
  box.wait_for("hanging");
  kill(process, SIGINT);
  const Finished interrupted = box.wait(process);
  CHECK(interrupted.status == 130);
  CHECK_THAT(interrupted.err, mentions("Interrupted"));
  std::filesystem::remove(box / "hang");
  CHECK(total(box.json(command), "features", "cached") >= 58);
}

TEST_CASE("a run that is killed again and again ends as an unbroken one") {
  const SlowStudy box(30);
  Random random(1);
  for (int kill_count = 0; kill_count < 4; ++kill_count) {
    const pid_t process = box.start(Workplace::program(SlowStudy::compare("out", {"--force"})));
    if (kill_count == 0) box.wait_for("cache");
    std::this_thread::sleep_for(std::chrono::milliseconds(random.below(400)));
    kill(process, SIGKILL);
    box.wait(process);
  }
  CHECK(total(box.json(SlowStudy::compare("out", {"--force"})), "features", "cached") > 0);
  CHECK(box.predictions("out") == box.unbroken_predictions());
}

TEST_CASE("two runs share one cache") {
  const SlowStudy box(2);
  const pid_t first = box.start(Workplace::program(SlowStudy::compare("a")));
  const pid_t second = box.start(Workplace::program(SlowStudy::compare("b")));
  CHECK(box.wait(first).status == 0);
  CHECK(box.wait(second).status == 0);
  CHECK(total(box.json(SlowStudy::compare("c")), "features", "calls") == 0);
  const std::string expected = box.unbroken_predictions();
  for (const char* out : {"a", "b", "c"}) CHECK(box.predictions(out) == expected);
}

TEST_CASE_METHOD(Toybox, "a full disk leaves the old model and no partial results") {
  json({"train", "toy", "-o", "out/m"});
  const std::string old = read_file(path() / "out/m");
  const auto with_little_room = [&](const std::string& command) {
    return run({"sh", "-c", "ulimit -f 2; exec \"$0\" " + command + " --set data.objects=200",
                program({})[0]});
  };
  const Finished training = with_little_room("train toy -o out/m");
  CHECK(training.status == 1);
  CHECK_THAT(training.err, mentions("cannot write out/m"));
  CHECK(read_file(path() / "out/m") == old);

  const Finished scoring = with_little_room("evaluate toy --out out");
  CHECK(scoring.status == 1);
  CHECK_THAT(scoring.err, mentions("cannot write"));
  CHECK(std::distance(std::filesystem::directory_iterator(path() / "out"), {}) == 1);
}

TEST_CASE_METHOD(Toybox, "a closed pipe or a full output is an error") {
  const std::string closed =
      "mkfifo p; (exec 3<p) & exec 4>p; wait; exec \"$0\" evaluate toy --json >&4";
  for (const std::string& script : {closed, std::string("exec \"$0\" evaluate toy >/dev/full")}) {
    const Finished finished = run({"sh", "-c", script, program({})[0]});
    CHECK(finished.status == 1);
    CHECK_THAT(finished.err, mentions("cannot write the results"));
  }
}

TEST_CASE("a file that vanishes or changes during a run is an error") {
  const SlowStudy box;
  for (int i = 0; i < 9; ++i)
    box.write("data/c" + std::to_string(i / 3) + "/" + std::to_string(i) + ".xyz",
              "1 " + std::to_string(i) + " 1\n0 1 1\n0 0 2\n");
  box.write("hang", "");
  const pid_t process =
      box.start(Workplace::program({"train", "toy", "--data", "data", "-o", "m", "--threads", "1",
                                    "--set", "features.fault=hang"}));
  box.wait_for("hanging");
  const bool vanishes = GENERATE(true, false);
  if (vanishes) std::filesystem::remove(box / "data/c2/8.xyz");
  if (!vanishes) box.write("data/c2/8.xyz", "7 7 7\n0 1 1\n0 0 2\n");
  std::filesystem::remove(box / "hang");

  const Finished finished = box.wait(process);
  CHECK(finished.status == 1);
  CHECK_THAT(finished.err, mentions("\"c2/8\"") &&
                               mentions(vanishes ? "No such file" : "changed during the run"));
  CHECK_FALSE(std::filesystem::exists(box / "m"));
}

TEST_CASE("shards divide descriptors and fits, and give the results of one machine") {
  const SlowStudy box(0);
  const auto more =
      GENERATE(Workplace::Words{}, Workplace::Words{"--set", "tune.features.scale=[1, 2]"},
               Workplace::Words{"--keep-going", "--set", "data.broken=o3/v0"});
  const auto shard = [&](int number) {
    Workplace::Words words = SlowStudy::compare("out", more);
    words.insert(words.end(), {"--shard", std::to_string(number) + "/3"});
    return box.json(words);
  };
  CHECK(shard(1)["waiting_for"] == 2);
  bool finished = false;
  for (int round = 0; round < 9 && !finished; ++round) {
    for (int number = 3; number > 0; --number) finished = shard(number)["finished"];
  }
  CHECK(finished);
  const Json merged = box.json(SlowStudy::compare("out", more));
  CHECK(total(merged, "features", "calls") == 0);
  CHECK(total(merged, "label", "fits") == 0);
  CHECK(merged["failed"].size() == (more.size() == 3 ? 1 : 0));
  CHECK(box.predictions("out") == box.unbroken_predictions(more));
  CHECK_FALSE(std::filesystem::exists(box / "cache"));
}

TEST_CASE("the last process makes up for a shard that never ran") {
  const SlowStudy box(0);
  for (const char* shard : {"2/2", "1/2"}) box.json(SlowStudy::compare("out", {"--shard", shard}));
  CHECK(total(box.json(SlowStudy::compare("out")), "features", "calls") == 60);
  CHECK(box.predictions("out") == box.unbroken_predictions());
}

}  // namespace
}  // namespace descry::test
