#include <numeric>

#include <descry/harness.hpp>
#include <descry/plugin.hpp>

#include "support/catch.hpp"

namespace descry {
namespace {

struct Probe {
  Length reach = pcr(2);
  std::string mode = "near";
  std::vector<double> angles;
  std::optional<int> limit;

  static void declare(Declaration<Probe>& stage) {
    stage.descriptor("probe", "Gives back what it was given.");
    stage.parameter("reach", &Probe::reach, "").above(0);
    stage.parameter("mode", &Probe::mode, "").one_of({"near", "far"});
    stage.parameter("angles", &Probe::angles, "").unit("degrees");
    stage.parameter("limit", &Probe::limit, "").between(1, 20);
  }
  Vector operator()(const Cloud&, const Keypoints* keypoints, Random& random) const {
    return {{reach.metres(), keypoints ? 1.F : 0.F, static_cast<float>(random.uniform())}};
  }
};

struct EachPoint {
  static void declare(Declaration<EachPoint>& stage) { stage.filter("each_point", ""); }
  Children<Cloud> operator()(const Cloud& cloud, const Attributes& attributes) const {
    Children<Cloud> children;
    for (const Vec3 point : cloud.points) children.push_back({{{point}}, attributes});
    return children;
  }
};

struct Centre {
  struct State {
    float mean = 0;
    void fields(auto& archive) { archive(mean); }
  };
  static void declare(Declaration<Centre>& stage) { stage.filter("centre", ""); }
  State fit(const Training<Vector>& training) const {
    float sum = 0;
    for (const Vector* input : training.inputs) sum += input->values[0];
    return {sum / static_cast<float>(training.inputs.size())};
  }
  Vector operator()(const State& state, const Vector& input) const {
    return {{input.values[0] - state.mean}};
  }
};

const Cloud two_points{{{0, 0, 0}, {0.5, 0, 0}}};

TEST_CASE("ports and shape are read off the signature") {
  const StageType type = describe<Probe>();
  CHECK(type.shape == Shape::transform);
  REQUIRE(type.inputs.size() == 2);
  CHECK(type.inputs[0].type->name == "cloud");
  CHECK(type.inputs[1].arity == Port::Arity::optional);
  CHECK(type.outputs[0]->name == "vector");
  CHECK(type.takes_seed);
  CHECK(describe<EachPoint>().shape == Shape::splitter);
  CHECK_FALSE(describe<EachPoint>().takes_seed);
  CHECK(describe<Centre>().shape == Shape::learner);
}

TEST_CASE("a stage gets its lengths in metres") {
  const auto reach = [](const char* text) {
    return Harness::of<Probe>({{"reach", text}}).run<Vector>(two_points).values[0];
  };
  CHECK(reach("3 pcr") == 1.5F);
  CHECK(reach("7.5 mm") == 0.0075F);
  CHECK(reach("2CM") == 0.02F);
  CHECK(reach("1e-2") == 0.01F);
}

TEST_CASE("an optional input may be left out") {
  CHECK(Harness::of<Probe>().run<Vector>(two_points).values[1] == 0);
  CHECK(Harness::of<Probe>().run<Vector>(Keypoints{}, two_points).values[1] == 1);
}

TEST_CASE("parameters have one canonical spelling") {
  const Harness probe = Harness::of<Probe>(
      {{"Reach", "1.295 mm"}, {"mode", "FAR"}, {"angles", "[10 deg, 2e1]"}, {"limit", "010"}});
  CHECK(probe.stage.parameters().yaml() ==
        "{reach: 0.001295 m, mode: far, angles: [10, 20], limit: 10}");
}

TEST_CASE("a wrong parameter says what was expected") {
  const auto configure = [](const char* name, const char* value) {
    Harness::of<Probe>({{name, value}});
  };
  CHECK_THROWS_WITH(configure("raech", "1"), mentions("did you mean \"reach\"?"));
  CHECK_THROWS_WITH(configure("reach", "2 inch"), mentions("a length such as"));
  CHECK_THROWS_WITH(configure("reach", "2,5 mm"), mentions("decimal point"));
  CHECK_THROWS_WITH(configure("reach", "0"), mentions("above 0"));
  CHECK_THROWS_WITH(configure("reach", "nan"), mentions("a length such as"));
  CHECK_THROWS_WITH(configure("mode", "middle"), mentions("one of near, far"));
  CHECK_THROWS_WITH(configure("limit", "2.5"), mentions("a whole number"));
  CHECK_THROWS_WITH(configure("limit", "21"), mentions("from 1 to 20"));
}

TEST_CASE("the harness runs splitters and learners") {
  Harness splitter = Harness::of<EachPoint>();
  splitter.attributes.set("pan", 30);
  const Children<Cloud> children = splitter.split<Cloud>(two_points);
  REQUIRE(children.size() == 2);
  CHECK(children[1].value.points[0].x == 0.5F);
  CHECK(children[1].attributes.number("pan") == 30);

  Harness learner = Harness::of<Centre>();
  learner.fit<Vector>({{{1}}, {{3}}}, {0, 1});
  CHECK(learner.run<Vector>(Vector{{5}}).values[0] == 3);
}

}  // namespace
}  // namespace descry
