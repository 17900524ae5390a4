#include <descry/plugin.hpp>

struct RandomPoints {
  int count = 50;

  static void declare(descry::Declaration<RandomPoints>& stage) {
    stage.keypoints("random_points", "Points drawn at random: a baseline for any detector.");
    stage.parameter("count", &RandomPoints::count, "The most keypoints in a cloud.").at_least(1);
  }

  // `random` is seeded for the sample, so that a run can be repeated.
  descry::Keypoints operator()(const descry::Cloud& cloud, descry::Random& random) const {
    return {random.choose(count, cloud.points.size())};
  }
};

DESCRY_PLUGIN("random_points", "1.0.0", RandomPoints)
