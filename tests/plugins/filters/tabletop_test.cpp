#include <algorithm>

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/surfaces.hpp"
#include "support/table_scene.hpp"

namespace descry {
namespace {

std::vector<Cloud> objects_in(const Cloud& scene, const Harness::Parameters& parameters = {}) {
  std::vector<Cloud> objects;
  for (auto& child : test::stage("tabletop", parameters).split<Cloud>(scene))
    objects.push_back(std::move(child.value));
  return objects;
}

// The defaults were set on the seeds below 100.

TEST_CASE("tabletop finds objects that stand apart, and no wall, floor, chair or rim") {
  test::SceneScore score;
  for (int seed = 100; seed < 112; ++seed) {
    const test::LabelledScene scene = test::table_scene(seed, {.objects = seed % 6});
    const std::vector<Cloud> objects = objects_in(scene.cloud);
    if (seed % 6 == 0) CHECK(objects.empty());
    score.add(scene, objects);
  }
  CHECK(score.objects > 20);
  CHECK(score.found >= score.objects - 1);
  CHECK(score.spurious <= 2);
}

TEST_CASE("tabletop parts touching and stacked objects") {
  test::SceneScore split, unsplit;
  for (int seed = 200; seed < 208; ++seed) {
    const test::LabelledScene scene = test::table_scene(seed, {.objects = 12, .crowded = true});
    split.add(scene, objects_in(scene.cloud));
    unsplit.add(scene, objects_in(scene.cloud, {{"split", "false"}}));
  }
  CHECK(split.found > 0.8 * split.objects);
  CHECK(unsplit.found < 0.6 * split.objects);
}

TEST_CASE("tabletop finds the same objects in any frame, with or without a viewpoint") {
  test::LabelledScene scene = test::table_scene(301);
  const std::size_t expected = objects_in(scene.cloud).size();
  const int frame = GENERATE(0, 1, 2);
  // Upside down and far away; and with z roughly up, as on a robot.
  if (frame == 1)
    scene.cloud = moved(scene.cloud, Rotation::about({0, 0, 1}, 170), {}, {30, -4, 2});
  if (frame == 2)
    scene.cloud = moved(scene.cloud, Rotation::about({1, 0, 0}, -133), {}, {0, 0, 1.4F});
  if (frame != 1) scene.cloud.viewpoint.reset();
  test::SceneScore score;
  score.add(scene, objects_in(scene.cloud));
  CAPTURE(frame);
  CHECK(score.found == score.objects);
  CHECK(score.objects == static_cast<int>(expected));
}

TEST_CASE("tabletop copes with a coarse and with a fine sensor") {
  const test::LabelledScene scene = test::table_scene(302, {.zoom = GENERATE(0.5, 1.5)});
  test::SceneScore score;
  score.add(scene, objects_in(scene.cloud));
  CHECK(score.found == score.objects);
  CHECK(score.spurious <= 1);
}

TEST_CASE("keep: largest gives one object, or says that there is none") {
  const Cloud scene = test::table_scene(301).cloud;
  const std::vector<Cloud> largest = objects_in(scene, {{"keep", "largest"}});
  REQUIRE(largest.size() == 1);
  CHECK(largest[0].points.size() == Approx(objects_in(scene)[0].points.size()).epsilon(0.05));
  CHECK(largest[0].viewpoint == scene.viewpoint);
  CHECK_THROWS_WITH(objects_in(test::table_scene(1, {.objects = 0}).cloud, {{"keep", "largest"}}),
                    mentions("nothing stands on the table"));
}

TEST_CASE("keep: largest gives a cup or a bowl with its inside") {
  for (int seed = 400; seed < 412; ++seed) {
    const Cloud scene = test::table_scene(seed, {.objects = 1, .zoom = 0.7}).cloud;
    CHECK(objects_in(scene, {{"keep", "largest"}}).at(0).points.size() >=
          objects_in(scene).at(0).points.size());
  }
}

TEST_CASE("tabletop says when there is no table") {
  for (const Cloud& cloud : test::degenerate_clouds())
    CHECK_THROWS_WITH(objects_in(cloud), mentions("found no table"));
  Cloud scene = test::table_scene(301).cloud;
  CHECK_THROWS_WITH(objects_in(scene, {{"up", "[1, 1, 1]"}}), mentions("check `up`"));
  for (Vec3& point : scene.points) point = 1000 * point;
  CHECK_THROWS_WITH(objects_in(scene), mentions("unit"));
}

TEST_CASE("tabletop draws every point once, and the table's outline") {
  const Cloud scene = test::table_scene(301).cloud;
  const Drawing drawing = test::stage("tabletop").draw({Value::of(scene)});
  std::size_t drawn = 0;
  for (const auto& points : drawing.points) drawn += points.positions.size();
  CHECK(drawn == scene.points.size());
  CHECK(drawing.texts.size() == objects_in(scene).size());
  CHECK(drawing.lines.at(0).positions.size() > 4);
}

TEST_CASE("tabletop finds the objects of real Kinect scenes", "[data]") {
  test::SceneScore score;
  for (const auto& file : std::filesystem::directory_iterator(test::shared("data/scenes"))) {
    const test::LabelledScene scene = test::read_labelled_scene(file);
    score.add(scene, objects_in(scene.cloud));
  }
  CHECK(score.objects == 29);
  CHECK(score.found >= 27);
  CHECK(score.spurious <= 3);
}

}  // namespace
}  // namespace descry
