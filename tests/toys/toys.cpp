// Stages whose behaviour the framework's tests can foresee.

#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <mutex>
#include <thread>

#include <descry/plugin.hpp>

namespace toys {

using namespace descry;

/// A cloud's first point is (class plus noise, object, view), and its second lies `object + 1` mm
/// further along x.
struct Source {
  int classes = 3, objects = 4, views = 2, test_objects = 0;
  double noise = 0;
  bool shuffled = false;
  std::string broken, prefix = "c";

  static void declare(Declaration<Source>& stage) {
    stage.source("toy", "");
    stage.parameter("classes", &Source::classes, "");
    stage.parameter("objects", &Source::objects, "");
    stage.parameter("views", &Source::views, "");
    stage.parameter("test_objects", &Source::test_objects, "");
    stage.parameter("noise", &Source::noise, "");
    stage.parameter("shuffled", &Source::shuffled, "Whether labels say nothing about the clouds.");
    stage.parameter("broken", &Source::broken, "The id of a sample that fails to load.");
    stage.parameter("prefix", &Source::prefix, "");
  }

  Listing list() const {
    std::vector<int> labels;
    labels.reserve(classes * objects);
    for (int object = 0; object < classes * objects; ++object) labels.push_back(object / objects);
    if (shuffled) Random(1).shuffle(labels);
    Listing listing;
    for (int i = 0; i < classes * objects * views; ++i) {
      const int object = i / views;
      Sample sample{.id = "o" + std::to_string(object) + "/v" + std::to_string(i % views),
                    .label = prefix + std::to_string(labels[object]),
                    .group = "o" + std::to_string(object),
                    .locator = std::to_string(i)};
      if (test_objects > 0)
        sample.split = object % objects < test_objects ? Side::test : Side::train;
      sample.attributes.set("view", i % views);
      listing.samples.push_back(sample);
    }
    return listing;
  }
  std::uint64_t fingerprint(const Sample& sample) const { return digest(sample.locator); }
  Cloud load(const Sample& sample) const {
    if (sample.id == broken) throw Error("it is broken");
    const int object = std::stoi(sample.locator) / views, label = object / objects;
    const Vec3 point{static_cast<float>(label + noise * Random(object).normal()),
                     static_cast<float>(object),
                     static_cast<float>(std::stoi(sample.locator) % views)};
    return {{point, point + Vec3{0.001F * static_cast<float>(object + 1), 0, 0}}};
  }
};

struct Shift {
  Length by = metres(0);
  double jitter = 0;

  static void declare(Declaration<Shift>& stage) {
    stage.filter("shift", "");
    stage.parameter("by", &Shift::by, "");
    stage.parameter("jitter", &Shift::jitter, "");
  }
  Cloud operator()(Cloud const& cloud, Random& random) const {
    Cloud moved = cloud;
    const float step = by.metres() + static_cast<float>(jitter * random.normal());
    for (Vec3& point : moved.points) point.x += step;
    return moved;
  }
};

/// Makes `copies` children, or as many as the sample's view number.
struct Copy {
  std::optional<int> copies;

  static void declare(Declaration<Copy>& stage) {
    stage.filter("copy", "");
    stage.parameter("copies", &Copy::copies, "");
  }
  Children<Cloud> operator()(const Cloud& cloud, const Attributes& attributes) const {
    Children<Cloud> children;
    for (int i = 0; i < (copies ? *copies : attributes.number("view")); ++i)
      children.push_back({cloud});
    return children;
  }
};

/// Gives the first point, and misbehaves on request.
struct First {
  double scale = 1;
  std::string fault = "none";
  int on_object = 0, pause = 0;

  static void declare(Declaration<First>& stage) {
    stage.descriptor("first", "");
    stage.parameter("scale", &First::scale, "");
    stage.parameter("fault", &First::fault, "")
        .one_of({"none", "throw", "nan", "length", "crash", "hang"});
    stage.parameter("on_object", &First::on_object, "");
    stage.parameter("pause", &First::pause, "").unit("ms");
  }
  Vector operator()(const Cloud& cloud) const {
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
    const Vec3 point = cloud.points.front();
    Vector vector{{static_cast<float>(scale) * point.x, point.y, point.z}};
    if (point.y != static_cast<float>(on_object)) return vector;
    if (fault == "throw") throw Error("it was asked to fail");
    if (fault == "nan") vector.values[0] = NAN;
    if (fault == "length") vector.values.push_back(0);
    if (fault == "crash") std::raise(SIGSEGV);
    if (fault == "hang") {  // For as long as there is a file of that name.
      std::ofstream("hanging").put('\n');
      while (std::ifstream("hang")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return vector;
  }
};

/// A value that counts how many of its kind there are.
struct Token {
  static constexpr TypeName type{"token"};
  static inline std::atomic<int> alive = 0;

  std::shared_ptr<void> life{(++alive, nullptr), [](void*) { --alive; }};
  void fields(auto&) {}
};

struct MakeToken {
  static void declare(Declaration<MakeToken>& stage) { stage.filter("make_token", ""); }
  Token operator()(const Cloud&) const { return {}; }
};

struct CountTokens {
  static void declare(Declaration<CountTokens>& stage) { stage.filter("count_tokens", ""); }
  Vector operator()(const Token&) const { return {{static_cast<float>(Token::alive)}}; }
};

struct Join {
  static void declare(Declaration<Join>& stage) { stage.descriptor("join", ""); }
  Vector operator()(const Many<Vector>& parts) const {
    Vector joined;
    for (const Vector* part : parts)
      joined.values.insert(joined.values.end(), part->values.begin(), part->values.end());
    return joined;
  }
};

/// Writes a line for each fit, with the objects that it was shown.
void log_objects(const std::string& path, const Training<Vector>& training) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::ofstream log(path, std::ios::app);
  for (const Vector* input : training.inputs) log << input->values[1] << ' ';
  log << '\n';
}

/// A learner that changes nothing.
struct Spy {
  std::string log;

  struct State {
    void fields(auto&) {}
  };
  static void declare(Declaration<Spy>& stage) {
    stage.codebook("spy", "");
    stage.parameter("log", &Spy::log, "");
  }
  State fit(const Training<Vector>& training) const {
    log_objects(log, training);
    return {};
  }
  Vector operator()(const State&, const Vector& vector) const { return vector; }
};

/// The class of the training row whose first value is nearest, after adding `bias` to the query's.
struct Nearest {
  double bias = 0;
  bool refuses = false, jealous = false;
  std::string log;

  struct State {
    std::vector<float> positions, objects;
    std::vector<int> labels;
    int classes = 0;
    void fields(auto& archive) { archive(positions, objects, labels, classes); }
  };
  static void declare(Declaration<Nearest>& stage) {
    stage.classifier("nearest", "");
    stage.parameter("bias", &Nearest::bias, "");
    stage.parameter("refuses", &Nearest::refuses, "Whether it fails to fit.");
    stage.parameter("jealous", &Nearest::jealous, "Whether it fails on an object that it knows.");
    stage.parameter("log", &Nearest::log, "");
  }
  static std::vector<State> fit_siblings(const Many<Nearest>& siblings,
                                         const Training<Vector>& training) {
    State state{.labels = training.labels, .classes = training.class_count};
    for (const Vector* input : training.inputs) {
      state.positions.push_back(input->values[0]);
      state.objects.push_back(input->values[1]);
    }
    for (const Nearest* sibling : siblings) {
      if (sibling->refuses) throw Error("it refuses to learn");
      log_objects(sibling->log, training);
    }
    return {siblings.size(), state};
  }
  Prediction operator()(const State& state, const Vector& vector) const {
    std::size_t best = 0;
    const auto distance = [&](std::size_t i) {
      return std::abs(state.positions[i] - vector.values[0] - bias);
    };
    for (std::size_t i = 0; i < state.positions.size(); ++i) {
      if (jealous && state.objects[i] == vector.values[1])
        throw Error("it was trained on this object");
      if (distance(i) < distance(best)) best = i;
    }
    std::vector<float> probabilities(state.classes);
    probabilities[state.labels[best]] = 1;
    return Prediction::likeliest(probabilities);
  }
};

}  // namespace toys

DESCRY_PLUGIN("toys", "1.0.0", toys::Source, toys::Shift, toys::Copy, toys::First, toys::MakeToken,
              toys::CountTokens, toys::Join, toys::Spy, toys::Nearest)
