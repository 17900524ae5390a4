#include <set>
#include <sstream>

#include <fmt/core.h>

#include "framework/toybox.hpp"

namespace descry::test {
namespace {

namespace fs = std::filesystem;

/// Class k lies at k, so a bias of 0.7 leaves only the last of the three classes right.
const std::string biased_study =
    "variants: {near: {}, far: {move.by: 5}}\n"
    "grid: {label.bias: [0, 0.7], features.scale: [1, 10]}\n";

std::set<std::string> names_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

Texts lines_of(const fs::path& file) {
  std::istringstream text(read_file(file));
  Texts lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

TEST_CASE("tables arrange the variants, and take the best or the mean of the rest") {
  const Toybox box;
  box.extended("compare",
               biased_study +
                   "report:\n"
                   "  tables:\n"
                   "    - {rows: label.bias, columns: features.scale, where: {variant: near}}\n"
                   "    - {rows: variant, columns: label.bias, best_over: [features.scale]}\n"
                   "    - {rows: label.bias, mean_over: features.scale, relative: accuracy}\n"
                   "    - {rows: variant, where: {label.bias: 7e-1}, values: [features.scale, "
                   "features.length]}\n"
                   "    - {rows: class, where: {label.bias: 0.7, features.scale: 1}, values: "
                   "[recall, precision]}\n"
                   "    - {rows: features.scale, where: {label.bias: 0.7}, sort: accuracy}\n",
               {"--out", "out"});
  CHECK(lines_of(box / "out/table-1.csv") ==
        Texts{"label.bias,features.scale = 1,features.scale = 10", "0,1,1", "0.7,0.333333333,1"});
  CHECK(lines_of(box / "out/table-2.csv") ==
        Texts{"variant,label.bias = 0,label.bias = 0.7", "near,1,1", "far,1,1"});
  CHECK_THAT(read_file(box / "out/table-2.md"), mentions("chosen on the test data"));
  CHECK(lines_of(box / "out/table-3.csv") ==
        Texts{"label.bias,accuracy,accuracy factor", "0,1,1.5", "0.7,0.666666667,1"});
  CHECK(lines_of(box / "out/table-4.csv") ==
        Texts{"variant,features.scale,features.length", "near,10,3", "far,10,3"});
  CHECK(lines_of(box / "out/table-5.csv") ==
        Texts{"class,recall,precision", "c0,0,", "c1,0,0", "c2,1,0.5"});
  CHECK(lines_of(box / "out/table-6.csv") ==
        Texts{"features.scale,accuracy", "10,1", "1,0.333333333"});
  CHECK(lines_of(box / "out/table-1.md").back() == "| 0.7 | 33.3% | **100.0%** |");
  CHECK_THAT(read_file(box / "out/table-1.tex"),
             mentions("0.7 & 33.3\\% & \\textbf{100.0\\%} \\\\"));

  CHECK(lines_of(box / "out/ranking.csv").size() == 1 + 8);
  const Texts predictions = lines_of(box / "out/predictions.csv");
  CHECK(predictions.size() == 1 + 8 * 24);
  const auto is_wrong = [](const std::string& line) { return line.ends_with(",0,1"); };
  CHECK(std::ranges::count_if(predictions, is_wrong) == 2 * 16);
}

TEST_CASE("users' text stays text in CSV, Markdown and LaTeX") {
  const Toybox box;
  box.extended("evaluate",
               "stages: {data.prefix: \"=a,\\\"b\\\"|<i>&_%\\\\x{$}\\n[\"}\n"
               "report: {tables: [{rows: class}]}\n",
               {"--out", "out"});
  const std::string field = "\"'=a,\"\"b\"\"|<i>&_%\\x{$}\n[0\"";
  CHECK_THAT(read_file(box / "out/table-1.csv"), mentions("\n" + field + ",1\n"));
  CHECK_THAT(read_file(box / "out/predictions.csv"), mentions(field + "," + field));
  CHECK_THAT(read_file(box / "out/table-1.md"), mentions(R"(| =a,"b"\|\<i\>\&\_%\\x{\$} \[0 |)"));
  CHECK_THAT(
      read_file(box / "out/table-1.tex"),
      mentions(R"(\textbar{}\textless{}i\textgreater{}\&\_\%\textbackslash{}x\{\$\} {[}0 &)"));
}

TEST_CASE("a mistake in report: is found before any data is read") {
  const auto [report, message] = GENERATE(table<std::string, std::string>({
      {"{tabels: []}", "p.yaml:5:10: `report` has no key \"tabels\"; did you mean \"tables\"?"},
      {"{tables: [{rows: label.bais}]}", "p.yaml:5:26: the study has no axis \"label.bais\"; did"},
      {"{tables: [{values: acuracy}]}", "did you mean \"accuracy\""},
      {"{tables: [{values: featurs.time}]}", "did you mean \"features.time\""},
      {"{tables: [{where: {variant: naer}}]}", "did you mean \"near\""},
      {"{tables: [{rows: variant, columns: variant}]}", "used twice"},
      {"{tables: [{rows: variant, values: recall}]}", "a value of each class"},
      {"{tables: [variant]}", "a table must be a map"},
      {"{charts: [{rows: variant}]}", "a chart needs `x`"},
      {"{view_offset: {step: 0}}", "`step` must be a number above 0"},
      {"{mistakes: -1}", "from 0 to 200"},
  }));
  const Toybox box;
  box.write("p.yaml",
            "extends: toy\nstages: {data.broken: o0/v0}\n" + biased_study + "report: " + report);
  const Finished run = box.descry({"compare", "p.yaml", "--out", "out"});
  CHECK(run.status == 2);
  CHECK_THAT(run.err, mentions(message));
  CHECK_FALSE(fs::exists(box / "out"));
}

TEST_CASE("a study's report survives the loss of its axes and variants") {
  const Toybox box;
  box.write("study.yaml", "extends: toy\n" + biased_study +
                              "report: {tables: [{rows: variant, columns: label.bias},\n"
                              "                  {rows: label.bias, where: {variant: far}}]}\n");
  box.write("less.yaml", "extends: study\nvariants: {far: skip}\ngrid: {label.bias: skip}\n");
  box.json({"compare", "less.yaml", "--out", "a"});
  box.json({"compare", "study.yaml", "--only", "near", "--set", "label.bias=0", "--out", "b"});
  for (const char* folder : {"a", "b"}) {
    CHECK(lines_of(box / folder / "table-1.csv") == Texts{"variant,accuracy", "near,1"});
    CHECK(lines_of(box / folder / "table-2.csv").empty());
  }
}

TEST_CASE("--out loses nothing unasked, and holds all of a run or none") {
  const Toybox box;
  const Texts broken{"evaluate", "toy.yaml", "--set", "data.broken=o0/v0", "--out"};
  const auto fails_into = [&](const std::string& folder) {
    Texts words = broken;
    words.push_back(folder);
    return box.descry(words).err;
  };
  CHECK_THAT(fails_into("new/out"), mentions("it is broken"));
  CHECK_FALSE(fs::exists(box / "new"));
  CHECK_THAT(fails_into("toy.yaml/out"), mentions("cannot write into toy.yaml/out"));
  box.write("out/ranking.md", "mine");
  CHECK_THAT(fails_into("out"),
             mentions("ranking.md already; choose another --out, or add --force"));
  CHECK(read_file(box / "out/ranking.md") == "mine");

  box.write("out/notes.txt", "mine");
  box.extended("evaluate", "report: {tables: [{rows: class}]}", {"--out", "out", "--force"});
  CHECK(fs::exists(box / "out/table-1.tex"));
  CHECK_THAT(fails_into("out"), mentions("out holds earlier results"));
  box.json({"evaluate", "toy.yaml", "--out", "out", "--force"});
  CHECK(names_in(box / "out") == std::set<std::string>{"notes.txt", "predictions.csv",
                                                       "ranking.csv", "ranking.md", "ranking.tex",
                                                       "report.html", "results.json"});
}

TEST_CASE("`descry report` draws the same files from results.json alone") {
  const Toybox box;
  box.extended("compare", biased_study + "report: {view_offset: view, tables: [{rows: variant}]}",
               {"--out", "out"});
  const std::string saved = read_file(box / "out/results.json");
  box.write("alone.json", saved);
  box.json({"report", "alone.json", "--out", "again"});
  CHECK(names_in(box / "again").size() == 8);
  for (const std::string& name : names_in(box / "again"))
    CHECK(read_file(box / "again" / name) == read_file(box / "out" / name));

  box.write("other.yaml", "report: {tables: [{rows: label.bias}]}");
  CHECK_THAT(box.descry({"report", "out", "--study", "other.yaml"}).err, mentions("--force"));
  box.json({"report", "out", "--study", "other.yaml", "--force"});
  CHECK(lines_of(box / "out/table-1.csv").front() == "label.bias,accuracy");

  const auto refusal = [&](const std::string& text) {
    box.write("bad.json", text);
    const Finished run = box.descry({"report", "bad.json", "--out", "never"});
    CHECK(run.status == 1);
    return run.err;
  };
  for (const std::string& text :
       {saved.substr(0, 500), std::string("[]"), std::string(100'000, '[')})
    CHECK_THAT(refusal(text), mentions("bad.json is damaged"));
  for (const auto& [pointer, value] :
       std::vector<std::pair<std::string, Json>>{{"/variants/0/rank", 99},
                                                 {"/variants/1/confusion/0/0", 3},
                                                 {"/variants/0/recall", {1}},
                                                 {"/classes", "none"},
                                                 {"/stages/1/inputs/0", -1},
                                                 {"/report/tables", 1}}) {
    Json results = Json::parse(saved);
    results[Json::json_pointer(pointer)] = value;
    CHECK_THAT(refusal(results.dump()), mentions("bad.json is damaged"));
  }
  CHECK_THAT(refusal(R"({"format": 2})"), mentions("bad.json has format 2"));
  CHECK_FALSE(fs::exists(box / "never"));
}

TEST_CASE("view_offset gives the distance within an object, within a class and beyond") {
  // A toy's vector is (class, object, view). Objects 0 and 1 are of one class, 2 and 3 of the
  // other.
  const Toybox box;
  const std::string data = "stages: {data: {classes: 2, objects: 2, views: 3}}\n";
  box.extended("evaluate", data + "report: {view_offset: view}", {"--out", "out"});
  const double others = 1 + 4;  // The median of 1, 4, 4 and 9 between the objects.
  CHECK(lines_of(box / "out/view-offset.csv") ==
        Texts{"variant,offset,same_object,same_class,other_classes",
              fmt::format("p,0.0,,1.0,{:.1f}", others),
              fmt::format("p,1.0,1.0,2.0,{:.1f}", others + 1),
              fmt::format("p,2.0,4.0,5.0,{:.1f}", others + 4)});

  // With a period of 3, views 0 and 2 are neighbours too.
  const Json wrapped = box.extended(
      "evaluate",
      data +
          "report:\n"
          "  view_offset: {attribute: view, period: 3, distance: manhattan, average: mean}");
  const Json& points = wrapped["view_offset"]["curves"][0]["points"];
  REQUIRE(points.size() == 2);
  CHECK(points[1][1].get<double>() == Approx(4. / 3));
  CHECK_THAT(box.extended("evaluate", "report: {view_offset: pan}")["notes"].dump(),
             mentions("which this data lacks"));
}

TEST_CASE("the shipped study of local descriptors has the paper's 1,120 variants") {
  CHECK(Workplace().json({"check", "local-descriptors-10"})["variants"] == 1120);
}

TEST_CASE("the demo tells its descriptors apart, and writes a report") {
  const Workplace place;
  const Json results = place.json({"demo", "--set", "data.objects=3", "--set", "data.views=2"});
  CHECK(results["variants"].size() >= 5);
  for (const Json& variant : results["variants"]) {
    CHECK(variant["accuracy"] > 3. / 12);
    CHECK(variant["accuracy"] < 1);
  }
  CHECK(fs::exists(place / "descry-demo/report.html"));
}

}  // namespace
}  // namespace descry::test
