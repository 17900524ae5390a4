#include "framework/toybox.hpp"

namespace descry::test {
namespace {

Json stage_named(const Json& graph, const std::string& id) {
  for (const Json& stage : graph["stages"]) {
    if (stage["id"] == id) return stage;
  }
  throw Error("no stage " + id);
}

TEST_CASE_METHOD(Toybox, "a mistake is shown at its file, line and column") {
  CHECK(mistake("stages:\n  data: {use: toy}\n  features: {use: first, sclae: 2}\n") ==
        "p.yaml:3:26: stage \"features\" (first) has no parameter \"sclae\"; did you mean "
        "\"scale\"?\n"
        "    features: {use: first, sclae: 2}\n"
        "                           ^\n");
  CHECK(mistake("extends: toy", {"--set", "move.by=3 yards"})
            .starts_with("--set:1:9: stage \"move\""));
}

TEST_CASE_METHOD(Toybox, "each kind of mistake is caught, with what to do") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"", "needs `stages` or `extends`"},
      {"- a", "must be a map"},
      {"stagse: {}", "did you mean \"stages\"?"},
      {"extends: spa", "did you mean \"sap\"?"},
      {"extends: toy\nextends: toy", ":2:1: \"extends\" is given twice"},
      {"extends: toy\n---\nextends: toy", "a second YAML document"},
      {"description: \"open\nextends: toy\n", ":1:14: this quote is never closed"},
      {"stages:\n\tdata: {use: toy}", "indent with spaces"},
      {"stages: {data: {use: toy}", "a bracket or a comma is missing"},
      {"stages:\n  data:\u00a0{use: toy}", "no-break spaces"},
      {"stages: {data: toy}", "`data: {use: toy}`"},
      {"stages: {features: {use: first}}", "needs a source before it"},
      {"stages: {a: {use: toy}, b: {use: toy}}", "--test-data"},
      {"stages: {data: {use: toy}, label: {use: nearest}}",
       "needs vector, which no earlier stage gives"},
      {"stages: {data: {use: toy}, a: {use: first}, b: {use: first}}",
       "\"a\" (first) gives vector that nothing uses"},
      {"extends: toy\nstages: {late: {use: shift, after: features}}",
       "\"late\" (shift) gives cloud that nothing uses"},
      {"extends: toy\nstages: {featurse.scale: 2}", "did you mean \"features\"?"},
      {"extends: toy\nstages: {new: {use: shift}}", "give `after:` or `before:`"},
      {"extends: toy\nstages: {features.from: label}", "no stage \"label\" comes before"},
      {"extends: toy\nstages: {label.from: data}", "no free input for what \"data\" gives"},
      {"extends: toy\nstages: {features.when: test}", "cannot have `when`"},
      {"extends: toy\nstages: {move.when: tset}", "did you mean \"test\"?"},
      {"extends: toy\nstages: {features.scale: [1, 2]}", "list them under grid:"},
      {"extends: toy\nresolution: 2 pcr", "`resolution` must be"},
      {"extends: toy\nevaluation: {folds: 1}", "whole number from 2"},
      {"extends: toy\nevaluation: {trials: none.txt}", "there is no file"},
      {"extends: toy\ngrid: {features.scale: []}", "has no values"},
      {"extends: toy\ngrid: {data.views: [1, 2]}", "judged on the same samples"},
      {"extends: toy\nvariants: {a: skip}", "no \"a\" to skip"},
      {"stages: {data: {use: toy}, a: {use: first}, cut: {use: copy}, b: {use: first}, all: {use: "
       "join}}",
       "one side of the splitter"},
      {"extends: fpfh-bow-svm\nstages: {late: {use: shift, after: normals}}", "belong to that of"},
  }));
  CHECK_THAT(mistake(text), mentions(expected));
}

TEST_CASE_METHOD(Toybox, "pipelines past the limits are refused") {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (char i = '1'; i <= '9'; ++i) {
    const std::string alias = std::string("*a") + static_cast<char>(i - 1) + ", ";
    bomb += std::string("a") + i + ": &a" + i + " [";
    for (int copy = 0; copy < 8; ++copy) bomb += alias;
    bomb += "]\n";
  }
  CHECK_THAT(mistake(bomb), mentions("at most 100000 values"));
  CHECK_THAT(mistake(std::string(5000, '[')), mentions("p.yaml:1:"));
  CHECK_THAT(mistake(std::string(2 << 20, '#')), mentions("over the limit"));
  write("a.yaml", "extends: p");
  CHECK_THAT(mistake("extends: a"), mentions("in a circle"));
  const std::string ten = ": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], ";
  CHECK_THAT(mistake("extends: toy\ngrid: {move.by" + ten + "move.jitter" + ten + "features.scale" +
                     ten + "features.pause" + ten + "label.bias" + ten + "}"),
             mentions("the study has 100000 pipelines"));
}

TEST_CASE_METHOD(Toybox, "a pipeline reads the same however it was saved") {
  write("p.yaml",
        "\xef\xbb\xbf# A title\r\n---\r\nStages:\r\n\r\n  data: {Use: Toy}\r\n  move: &m {use: "
        "shift, BY: 0 MM}\r\n"
        "  features: {<<: {use: shift}, use: first}\r\n  label:\r\n    use: nearest\r\n\r\n");
  CHECK(json({"graph", "p.yaml"})["stages"] == json({"graph", "toy"})["stages"]);
  write("p.yaml", "description:\rextends: toy\r");
  CHECK(json({"graph", "p.yaml"})["stages"] == json({"graph", "toy"})["stages"]);
}

TEST_CASE_METHOD(Toybox, "overrides set, replace, skip and add") {
  const Json graph = extended(
      "graph",
      "stages:\n  move: {by: 2 cm}\n  features.scale: 3\n"
      "  a: {use: shift, jitter: 1, after: data}\n  b: {use: shift, jitter: 2, after: data}\n"
      "  c: {use: shift, jitter: 3, before: features}\n");
  CHECK(column(graph["stages"], "id") == Texts{"data", "a", "b", "move", "c", "features", "label"});
  CHECK(stage_named(graph, "move")["parameters"]["by"] == "0.02 m");

  const Json changed =
      json({"graph", "p.yaml", "--set", "features={use: first}", "--set", "c=skip"});
  CHECK(stage_named(changed, "features")["parameters"]["scale"] == "1");
  CHECK(stage_named(changed, "features")["from"] == Json{"move"});
}

TEST_CASE_METHOD(Toybox, "inputs follow the wiring rules") {
  write("p.yaml",
        "stages:\n  data: {use: toy}\n  n1: {use: normals}\n  move: {use: shift}\n  n2: {use: "
        "normals}\n"
        "  local: {use: fpfh, from: n1}\n  words: {use: bag_of_words}\n"
        "  a: {use: first}\n  b: {use: first, from: {cloud: data}}\n  all: {use: join}\n");
  const Json graph = json({"graph", "p.yaml", "--set", "n2=skip"});
  CHECK(stage_named(graph, "local")["from"] == Json{"data", "n1"});
  CHECK(stage_named(graph, "a")["from"] == Json{"move"});
  CHECK(stage_named(graph, "all")["from"] == Json{"words", "a", "b"});

  const Json fewer = json({"graph", "p.yaml", "--set", "all.from=[a, b]", "--set", "b=skip"});
  CHECK(stage_named(fewer, "all")["from"] == Json{"a"});
}

TEST_CASE_METHOD(Toybox, "variants and axes multiply, merge by name and collapse") {
  write(
      "study.yaml",
      "extends: toy\nvariants:\n  a: {}\n  b: {features.scale: 2, grid: {move.by: [1 mm, 2 mm]}}\n"
      "grid:\n  label.bias: [0, 0.1]\n  shake: {still: {}, some: {move.jitter: 1}}\n");
  const auto names = [&](const std::string& text, Words options = {}) {
    write("p.yaml", "extends: study\n" + text);
    options.insert(options.begin(), {"compare", "p.yaml"});
    return column(json(options)["variants"], "name");
  };
  CHECK(names("").size() == 12);
  CHECK(names("variants: {b: skip}\ngrid: {shake: {some: skip}}") ==
        Texts{"a, label.bias=0, shake=still", "a, label.bias=0.1, shake=still"});
  CHECK(names("variants: {c: {label.bias: 1}}", {"--only", "c"}) ==
        Texts{"c, shake=still", "c, shake=some"});
  CHECK(names("", {"--set", "label.bias=2", "--set", "move.by=0", "--set", "shake=some"}) ==
        Texts{"a, shake=some", "b, shake=some"});
  CHECK(names("stages: {label.bias: 2}", {"--set", "grid.shake=skip", "--only", "a"}) ==
        Texts{"a"});

  const Json size = json({"check", "study.yaml"});
  CHECK(size["variants"] == 12);
  CHECK(size["stages"] == 1 + 6 + 6 + 12);
  CHECK(size["fits"] == 120);
}

TEST_CASE_METHOD(Toybox, "a wrong call exits with 2, and suggests") {
  CHECK_THAT(descry({"evalute"}).err, mentions("did you mean \"evaluate\"?"));
  CHECK_THAT(descry({"evaluate", "toy", "--keep-giong"}).err,
             mentions("did you mean \"--keep-going\"?"));
  CHECK_THAT(descry({"evaluate", "sap"}).err, mentions("give --data"));
  CHECK(descry({"evaluate", "sap"}).status == 2);
  CHECK(descry({}).status == 2);
  CHECK(descry({"--help"}).status == 0);
}

}  // namespace
}  // namespace descry::test
