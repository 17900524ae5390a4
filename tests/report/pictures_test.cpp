#include <descry/random.hpp>

#include "framework/toybox.hpp"
#include "report/picture/parts.hpp"
#include "support/table_scene.hpp"

namespace descry::test {
namespace {

constexpr Colour red{255, 0, 0}, blue{0, 0, 255};

/// The middle of the pixels that are mostly of one channel, as shares of the image.
std::optional<picture::Spot> place_of(const picture::Image& image, std::uint8_t Colour::*channel) {
  picture::Spot sum;
  float count = 0;
  for (int i = 0; i < std::ssize(image.pixels); ++i) {
    const Colour pixel = image.pixels[i];
    if (pixel.*channel < 100 + pixel.green) continue;
    const int row = i / image.width;
    sum = {sum.x + i % image.width, sum.y + row};
    ++count;
  }
  if (count == 0) return std::nullopt;
  return picture::Spot{sum.x / count / image.width, sum.y / count / image.height};
}

picture::Image drawn(const Cloud& cloud, const std::string& view = "") {
  picture::Sheet sheet(100, 100);
  draw(sheet, {0, 0, 100, 100}, {cloud}, picture::View::parse(view));
  return sheet.image;
}

TEST_CASE("a view is drawn as its camera saw it, and a whole shape stands on z") {
  Cloud cloud{
      .points = {{-0.1F, -0.1F, 1}, {0.1F, 0.1F, 1}}, .colours = {red, blue}, .viewpoint = Vec3{}};
  const picture::Spot seen = *place_of(drawn(cloud), &Colour::red);
  CHECK((seen.x < 0.2 && seen.y < 0.2));
  CHECK(place_of(drawn(cloud, "180,0"), &Colour::red)->x > 0.8);

  cloud.points = {{0, 0, 1}, {0, 0, 2}};
  CHECK(place_of(drawn(cloud), &Colour::red));
  CHECK_FALSE(place_of(drawn(cloud), &Colour::blue));
  cloud.viewpoint.reset();
  CHECK(place_of(drawn(cloud), &Colour::blue)->y < 0.2);
  CHECK_FALSE(place_of(drawn(cloud, "top"), &Colour::red));
}

TEST_CASE("a far stray does not shrink the picture, and no cloud breaks it") {
  Random random(1);
  Cloud cloud;
  for (int i = 0; i < 500; ++i)
    cloud.points.push_back(
        {static_cast<float>(random.uniform()), 0, static_cast<float>(random.uniform())});
  cloud.points.push_back({1000, 0, 0});
  CHECK(std::ranges::count(drawn(cloud, "front").pixels, picture::white) < 200 * 200 * 0.7);

  const Folder folder;
  for (const std::vector<Vec3>& points :
       std::vector<std::vector<Vec3>>{{},
                                      {{}},
                                      {{1, 1, 1}, {1, 1, 1}},
                                      {{3e38F, 0, 1}, {-3e38F, 0, 1}},
                                      {{1e-30F, 0, 0}, {}}}) {
    picture::Scene scene{{.points = points, .viewpoint = Vec3{}}};
    scene.tags.push_back({points, "tag", red});
    picture::Sheet sheet(60, 60);
    draw(sheet, {0, 0, 60, 60}, scene, std::nullopt);
    sheet.save(folder / "a.svg");
    const std::string text = read_file(folder / "a.svg"), marks = text.substr(text.find("\"/>"));
    CHECK(marks.find("nan") == std::string::npos);
    CHECK(marks.find("inf") == std::string::npos);
  }
}

TEST_CASE("`show` draws each kind of value") {
  const Workplace place;
  const auto shown = [&](const std::string& pipeline, Texts options) {
    options.insert(options.begin(), {"show", pipeline, "--data", "synthetic", "-o", "a.svg"});
    place.json(options);
    return read_file(place / "a.svg");
  };
  const std::string local = shown("fpfh-bow-svm", {"--stage", "normals,keypoints,features"});
  for (const char* note : {"coloured by direction", "keypoints among", "a row of 33 values"})
    CHECK_THAT(local, mentions(note));
  CHECK_THAT(shown("sap", {"--sample", "mug/mug_2/view_3"}), mentions(">y = 0.00<"));
  CHECK_THAT(shown("sap", {"--set", "features={use: d2}"}), mentions(" values<"));
  place.write("views.yaml",
              "stages: {data: {use: synthetic, meshes: true}, views: {use: render_views, pans: "
              "[0], tilts: [10, 20]}}");
  const std::string views = shown("views.yaml", {"--stage", "data,views"});
  for (const char* note : {" triangles<", "views#1", "tilt 20"}) CHECK_THAT(views, mentions(note));
}

TEST_CASE("`show` trains what it must, keeps text as text, and names its mistakes") {
  const Toybox box;
  box.json({"show", "toy.yaml", "--stage", "label", "--set", "data.prefix=<&>", "-o", "a.svg"});
  CHECK_THAT(read_file(box / "a.svg"), mentions(">&lt;&amp;&gt;0</text>"));
  box.json({"show", "toy.yaml", "-o", "a.PNG"});
  CHECK(read_file(box / "a.PNG").starts_with("\x89PNG"));

  const auto mistake = [&](Texts options) {
    options.insert(options.begin(), {"show", "toy.yaml"});
    const Finished run = box.descry(options);
    CHECK(run.status == 2);
    return run.err;
  };
  CHECK_THAT(mistake({"-o", "a.jpg"}), mentions("end it in .png or .svg"));
  CHECK_THAT(mistake({"-o", "b.png", "--stage", "featurs"}), mentions("did you mean \"features\""));
  CHECK_THAT(mistake({"-o", "b.png", "--sample", "o1/v"}), mentions("did you mean \"o1/v0\""));
  CHECK_THAT(mistake({"-o", "b.png", "--view", "up"}), mentions("--view cannot be \"up\""));
  CHECK_THAT(
      mistake({"-o", "b.png", "--set", "token={use: make_token, after: move}", "--stage", "token"}),
      mentions("no picture of a token"));
  CHECK_FALSE(std::filesystem::exists(box / "b.png"));
}

TEST_CASE("`predict --scene` draws its labels, and writes them point by point") {
  const Workplace place;
  const Cloud scene = table_scene(1, {.zoom = 0.5}).cloud;
  place.write("scene.ply", scene.exported().bytes);
  place.json({"train", "sap", "--data", "synthetic", "--set", "data.objects=2", "--set",
              "data.views=2", "-o", "model"});
  const Json predictions = place.json({"predict", "model", "scene.ply", "--scene", "--picture",
                                       "a.svg", "--labelled-cloud", "a.ply"})["predictions"];
  REQUIRE(predictions.size() >= 2);

  const std::string bytes = read_file(place / "a.ply");
  constexpr std::size_t row = 3 * 4 + 3 + 2 * 4;
  const std::string rows = bytes.substr(bytes.find("end_header\n") + 11);
  REQUIRE(rows.size() == scene.points.size() * row);
  std::map<std::uint32_t, std::uint32_t> points_of, label_of;
  for (std::size_t at = 0; at < rows.size(); at += row) {
    const auto object = from_bytes<std::uint32_t>(rows.substr(at + 19, 4));
    ++points_of[object];
    label_of[object] = from_bytes<std::uint32_t>(rows.substr(at + 15, 4));
  }
  CHECK(label_of[0] == 0);
  for (std::uint32_t object = 1; object <= predictions.size(); ++object) {
    const Json& prediction = predictions[object - 1];
    CHECK(prediction["points"] == points_of[object]);
    CHECK_THAT(bytes, mentions("label " + std::to_string(label_of[object]) + " " +
                               prediction["label"].dump()));
    CHECK_THAT(read_file(place / "a.svg"),
               mentions(">" + prediction["label"].get<std::string>() + " ("));
  }

  place.json({"predict", "model", "scene.ply", "--scene", "--labelled-cloud", "a.pcd"});
  CHECK(place.json({"info", "a.pcd"})["max"] == place.json({"info", "scene.ply"})["max"]);
  CHECK_THAT(place.descry({"predict", "model", "scene.ply", "--labelled-cloud", "./scene.ply"}).err,
             mentions("would overwrite the data"));
}

}  // namespace
}  // namespace descry::test
