// A stage with each fault that `descry plugin test` must find, and one with none.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <thread>

#include <descry/geometry.hpp>
#include <descry/plugin.hpp>

namespace descry {
namespace {

float spread(const Cloud& cloud) {
  const Moments all = moments(cloud.points);
  return static_cast<float>(all.xx + all.yy + all.zz);
}

struct Faulty {
  std::string fault = "none";

  static void declare(Declaration<Faulty>& stage) {
    stage.descriptor("faulty", "Goes wrong as it is told to.");
    stage.parameter("fault", &Faulty::fault, "Which fault to have.");
  }

  Vector operator()(const Cloud& cloud) const {
    static std::atomic<int> calls = 0;
    const std::size_t count = cloud.points.size();
    if (fault == "counts") return {{static_cast<float>(++calls)}};
    if (fault == "clock") {
      static const std::time_t start = std::time(nullptr);
      return {{static_cast<float>(start % 1000)}};
    }
    if (fault == "scratch") return {{through_scratch(spread(cloud))}};
    if (fault == "nan") return {{spread(cloud) / spread(cloud)}};
    if (fault == "length") return {std::vector<float>(1 + count / 100)};
    if (fault == "turns") return {{centroid(cloud.points).x}};
    if (fault == "refuses") throw Error("not today");
    if (fault == "crash" && count == 0) std::abort();
    if (fault == "exit" && count == 1) std::exit(0);
    if (fault == "hang" && count == 2) std::this_thread::sleep_for(std::chrono::hours(1));
    if (fault == "prints" && count == 0) std::puts("chatter");
    return {{spread(cloud)}};
  }

  static float through_scratch(float value) {
    static std::atomic<float> scratch;
    scratch = value;
    std::this_thread::yield();
    return scratch;
  }
};

struct Forgetful {
  static void declare(Declaration<Forgetful>& stage) {
    stage.codebook("forgetful", "Leaves a member of its state out of fields().");
  }

  struct State {
    float saved = 0, forgotten = 0;

    void fields(auto& archive) { archive(saved); }
  };

  State fit(const Training<Vector>&) const { return {1, 2}; }
  Vector operator()(const State& state, const Vector&) const {
    return {{state.saved, state.forgotten}};
  }
};

struct Lossy {
  static constexpr TypeName type{"lossy"};
  float saved = 0, forgotten = 0;

  void fields(auto& archive) { archive(saved); }
};

struct MakeLossy {
  static void declare(Declaration<MakeLossy>& stage) { stage.descriptor("make_lossy", "Gives."); }
  Lossy operator()(const Cloud&) const { return {1, 2}; }
};

struct ReadLossy {
  static void declare(Declaration<ReadLossy>& stage) { stage.descriptor("read_lossy", "Takes."); }
  Vector operator()(const Lossy& lossy) const { return {{lossy.forgotten}}; }
};

struct Outside {
  static void declare(Declaration<Outside>& stage) { stage.keypoints("outside", "Off by one."); }
  Keypoints operator()(const Cloud& cloud) const {
    return {{static_cast<std::uint32_t>(cloud.points.size())}};
  }
};

}  // namespace
}  // namespace descry

DESCRY_PLUGIN("faulty", "1.0.0", descry::Faulty, descry::Forgetful, descry::MakeLossy,
              descry::ReadLossy, descry::Outside)
