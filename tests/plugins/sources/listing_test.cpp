#include <fmt/core.h>

#include "reading.hpp"
#include "support/catch.hpp"

namespace descry {
namespace {

using Texts = std::vector<std::string>;

/// A data folder of small clouds.
struct DataFolder : test::Folder {
  explicit DataFolder(const Texts& files) {
    for (const std::string& file : files) write(file, "1 2 3\n");
  }
  Listing list(const Harness::Parameters& parameters = {}) const {
    return test::dataset(path(), parameters).list();
  }
  Listing list_manifest(std::string_view text, const char* name = "list.csv") const {
    return test::dataset(write(name, text)).list();
  }
};

/// Each sample as "id|label|group|side".
Texts described(const Listing& listing) {
  Texts rows;
  for (const Sample& sample : listing.samples) {
    const std::array sides{"", "train", "test"};
    rows.push_back(fmt::format("{}|{}|{}|{}", sample.id, sample.label, sample.group,
                               sides[static_cast<int>(sample.split)]));
  }
  return rows;
}

Texts passed_over(const Listing& listing) {
  Texts paths;
  for (const auto& [path, reason] : listing.passed_over) paths.push_back(path);
  std::ranges::sort(paths);
  return paths;
}

TEST_CASE("folders give labels, groups and sides") {
  struct Case {
    Texts files;
    std::string layout;
    Texts samples;
  };
  const std::vector<Case> cases{
      {{"v10.xyz", "v2.a.PCD"}, "<file>", {"v2.a|||", "v10|||"}},
      {{"a.ply", "b.ply", "old/c.ply"}, ".../<file> and <file>", {"a|||", "b|||", "old/c|||"}},
      {{"mug/a.ply", "cup/a.ply", "labels.npy"}, "<class>/<file>", {"cup/a|cup||", "mug/a|mug||"}},
      {{"mug/a.ply", "stray.ply"}, "<class>/<file> and <file>", {"mug/a|mug||", "stray|||"}},
      {{"car/a.ply", "train/a.ply"}, "<class>/<file>", {"car/a|car||", "train/a|train||"}},
      {{"cup/red/a.ply", "mug/red/a.ply"},
       "<class>/<object>/<file>",
       {"cup/red/a|cup|cup/red|", "mug/red/a|mug|mug/red|"}},
      {{"mug/m1/a.ply", "mug/m2/a.ply"},
       "<class>/<object>/<file>",
       {"mug/m1/a|mug|mug/m1|", "mug/m2/a|mug|mug/m2|"}},
      {{"mug/Test/a.ply", "mug/Train/a.ply"},
       "<class>/{train,test}/<file>",
       {"mug/Test/a|mug||test", "mug/Train/a|mug||train"}},
      {{"test/mug/red/a.ply", "train/mug/red/b.ply", "old/c.ply"},
       ".../<file> and {train,test}/<class>/<object>/<file>",
       {"old/c|||", "test/mug/red/a|mug|mug/red|test", "train/mug/red/b|mug|mug/red|train"}},
      {{"train/mug/a.ply", "val/mug/a.ply"},
       "{train,test}/<class>/<file>, testing on validation",
       {"train/mug/a|mug||train", "val/mug/a|mug||test"}},
      {{"test/a.ply", "val/a.ply"},
       "{train,test}/<file>, training on validation too",
       {"test/a|||test", "val/a|||train"}},
      {{"Net/bed/test/a.off", "Net/sofa/train/a.off"},
       "Net/<class>/{train,test}/<file>",
       {"Net/bed/test/a|bed||test", "Net/sofa/train/a|sofa||train"}},
      {{"set/cup/a.ply", "set/mug/a.ply"},
       "set/<class>/<file>",
       {"set/cup/a|cup||", "set/mug/a|mug||"}}};
  for (const auto& [files, layout, samples] : cases) {
    const Listing listing = DataFolder(files).list();
    CHECK(listing.layout == layout);
    CHECK(described(listing) == samples);
    CHECK(listing.samples.size() + listing.passed_over.size() == files.size());
  }
}

TEST_CASE("what is not a cloud is passed over, and said to be") {
  const DataFolder folder({"mug/a.txt", "mug/._a.txt", "mug/README.txt", "mug/a.jpg", "mug/b.png",
                           "mug/a.mtl", "__MACOSX/mug/a.txt", ".git/x.ply"});
  folder.write("mug/notes.txt", "Scanned 3 mugs on 12 5 2024\nx in mm, y mm, z cm\n");
  folder.write("mug/list.csv", "path,label\na.txt,mug\n");
  create_directory(folder / "cup");
  create_directory_symlink(folder.path(), folder / "mug/again");
  const Listing listing = folder.list();
  CHECK(described(listing) == Texts{"mug/a|mug||"});
  CHECK(passed_over(listing) == Texts{".git", "__MACOSX", "cup/", "mug/._a.txt", "mug/README.txt",
                                      "mug/a.jpg", "mug/a.mtl", "mug/again/", "mug/b.png",
                                      "mug/list.csv", "mug/notes.txt"});
}

TEST_CASE("depth images are samples once their camera is given") {
  const DataFolder folder({"mug/photo.png"});
  folder.write("mug/depth.png", read_file(DESCRY_SOURCE_DIR "/tests/data/forms/read/depth_mm.png"));
  CHECK_THROWS_WITH(folder.list(), mentions("holds no clouds") && mentions("data.intrinsics"));
  CHECK(described(folder.list({{"intrinsics", "[1, 1, 0, 0]"}})) == Texts{"mug/depth|mug||"});
}

TEST_CASE("a missing folder, and two files with one id, are errors") {
  const DataFolder folder({"mug/a.ply", "mug/a.pcd"});
  CHECK_THROWS_WITH(folder.list(), mentions("a.pcd and") && mentions("\"mug/a\""));
  CHECK_THROWS_WITH(test::dataset(folder / "absent").list(), mentions("absent: No such file"));
  CHECK_THROWS_WITH(test::stage("dataset").stage.list(), mentions("--data"));
}

TEST_CASE("a fingerprint follows the content and the settings, not the name") {
  const DataFolder folder({"a.xyz", "b.xyz"});
  folder.write("c.xyz", "1 2 4\n");
  const std::vector<Sample> samples = folder.list().samples;
  const Stage source = test::dataset(folder.path());
  CHECK(source.fingerprint(samples[0]) == source.fingerprint(samples[1]));
  CHECK(source.fingerprint(samples[0]) != source.fingerprint(samples[2]));
  std::uint64_t of_loaded = 0;
  source.load(samples[2], &of_loaded);
  CHECK(of_loaded == source.fingerprint(samples[2]));
  CHECK(source.fingerprint(samples[0]) !=
        test::dataset(folder.path(), {{"unit", "mm"}}).fingerprint(samples[0]));
}

TEST_CASE("the Washington set is known as downloaded, and from any level") {
  Texts files;
  for (const char* ending : {"1_depthcrop.png", "1_maskcrop.png", "1_loc.txt", "1_crop.png",
                             "2_depthcrop.png", "2_loc.txt"}) {
    files.push_back(std::string("rgbd/food_can/food_can_12/food_can_12_4_") + ending);
  }
  const DataFolder folder(files);
  for (const char* level : {"", "rgbd", "rgbd/food_can", "rgbd/food_can/food_can_12"}) {
    const Listing listing = test::dataset(folder / level).list();
    REQUIRE(listing.samples.size() == 1);
    CHECK_THAT(described(listing)[0], mentions("_4_1_depthcrop|food_can|food_can/food_can_12|"));
    CHECK(*listing.samples[0].attributes.find("object") == "food_can_12");
    CHECK(listing.samples[0].attributes.number("video") == 4);
    CHECK(listing.samples[0].attributes.number("frame") == 1);
    CHECK(listing.passed_over.size() == 2);
  }
  CHECK(described(DataFolder({"scan_2024_1_5.pcd"}).list()) == Texts{"scan_2024_1_5|||"});
}

TEST_CASE("classes picks and merges, and objects of one name stay apart") {
  const DataFolder folder({"apple/big/a.ply", "lemon/big/a.ply", "mug/big/a.ply", "pen/big/a.ply"});
  const auto labels = [&](const Setting& classes) {
    Setting parameters = Setting::map();
    parameters.set("path", Setting::of(folder.path()));
    parameters.set("classes", classes);
    Texts found;
    for (const Sample& sample :
         Stage(test::stage("dataset").stage.type(), parameters).list().samples) {
      found.push_back(sample.label + ' ' + sample.group);
    }
    return found;
  };
  Setting merged = Setting::map();
  merged.set("fruit", Setting::list({Setting::of("apple"), Setting::of("lemon")}));
  CHECK(labels(merged) == Texts{"fruit apple/big", "fruit lemon/big"});
  CHECK(labels(Setting::list({merged, Setting::of("pen")})).back() == "pen pen/big");
  CHECK(labels(Setting::list({merged, Setting::of("*")})).at(2) == "mug mug/big");
  merged.set("other", Setting::of("*"));
  CHECK(labels(merged).at(2) == "other mug/big");
  CHECK(passed_over(folder.list({{"classes", "[mug, pen]"}})) == Texts{"apple", "lemon"});
  CHECK_THROWS_WITH(folder.list({{"classes", "[lemno]"}}), mentions("did you mean \"lemon\""));
  CHECK(folder.list({{"classes", "[mug, cup]"}, {"allow_absent_classes", "true"}}).samples.size() ==
        1);
  CHECK_THROWS_WITH(folder.list({{"classes", "[mug, mug]"}}), mentions("twice"));
}

TEST_CASE("a manifest reads the same however a spreadsheet saves it") {
  const DataFolder folder({"scans/a.ply", "scans/b, c.ply"});
  const std::string text = GENERATE(
      "path,label,group,split,pan\nscans/a.ply,mug,red,train,7.5\n\"scans/b, c.ply\",cup,,test,\n",
      "\xEF\xBB\xBFPath;LABEL;Group;Split;Pan\r\n;;;;\r\nscans\\a.ply;mug;red;Train;7,"
      "5\r\n\r\nscans\\b, c.ply;cup;;TEST\r\n",
      "# scans\n#,path,label,group,split,pan\n#1,scans/a.ply,mug,red,train,7.5\n# "
      "checked\n#2,\"scans/b, c.ply\",cup,,test\n",
      "My scans, 2024\n\n\tpan\tsplit\t class \tgroup\tFile name\n\t\ttest\tcup\t\tscans/b, c.ply\n"
      "\t7.5\ttraining\tmug\u00a0\tred\t ./scans/a.ply ",
      "sep=,\r\"path\",\"label\",\"group\",\"split\",\"pan\",note,\r\"scans/"
      "a.ply\",\"mug\",\"red\",\"train\",\"7,5\",\"two\r\"\"lines\"\"\",\r"
      "\"scans/b, c.ply\",cup,,test,,,\r");
  CAPTURE(text);
  const Listing listing = folder.list_manifest(text);
  REQUIRE(described(listing) == Texts{"scans/a|mug|red|train", "scans/b, c|cup||test"});
  CHECK(listing.samples[0].attributes.number("pan") == 7.5);
  CHECK(listing.samples[0].locator == folder / "scans/a.ply");
  CHECK(!listing.samples[0].attributes.find("label"));
}

TEST_CASE("no id from a manifest leads out of a folder") {
  const DataFolder folder({"scans/a.ply", "lists/b.ply"});
  const std::string text =
      fmt::format("path\n../scans/a.ply\n{}\n", (folder / "lists/b.ply").string());
  CHECK(described(folder.list_manifest(text, "lists/all.csv")) ==
        Texts{"lists/b|||", "scans/a|||"});
}

TEST_CASE("a manifest's mistakes are named with their line") {
  const DataFolder folder({"a.ply", "a.pcd"});
  const std::vector<std::pair<std::string, std::string>> cases{
      {"path,label\na.ply,mug\n\nb.ply,mug\n", "line 4: there is no file"},
      {"path,label\na.ply,mug\n./a.ply,cup\n", "listed twice"},
      {"path,label\n,mug\n", "line 2: the path is empty"},
      {"path,label\na.ply,mug, tall\n", "line 2: 3 cells under 2 columns"},
      {"path,label\na.ply,\"mug\na.pcd,cup\"\n", "quote left open"},
      {"path,label\na.ply,mug\na.pcd,Mug\n", "line 3: \"Mug\" is \"mug\" above"},
      {"path,split\na.ply,tset\n", "line 2: split must be"},
      {"path,label,Label\n", "line 1: two columns are named label"},
      {"path,label\n", "lists no files"}};
  for (const auto& [text, cause] : cases) {
    CHECK_THROWS_WITH(folder.list_manifest(text), mentions("list.csv") && mentions(cause));
  }
  CHECK_THROWS_WITH(folder.list_manifest("path\na.ply\na.pcd\n"), mentions("share the sample id"));
}

}  // namespace
}  // namespace descry
