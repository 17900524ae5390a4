#include <unistd.h>

#include <fmt/core.h>

#include "framework/toybox.hpp"

namespace descry::test {
namespace {

/// What `probe.js` finds in the report of a folder, in headless Chromium.
Json browse(const Workplace& place, const std::string& folder) {
  std::string page = read_file(place / folder / "report.html");
  page.insert(page.find("<title>"),
              "<script>" + read_file(DESCRY_SOURCE_DIR "/tests/report/probe.js") + "</script>");
  Texts command{"chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + (place / "browser").string(),
                "--window-size=1100,900",
                "--virtual-time-budget=60000",
                "--dump-dom",
                "file://" + place.write("probed.html", page).string()};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  const Finished browser = place.run(command);
  INFO(browser.err);
  REQUIRE(browser.status == 0);
  const std::size_t start = browser.out.find("<body>%7B");
  REQUIRE(start != std::string::npos);
  std::string text;
  for (std::size_t i = start + 6; browser.out[i] != '<'; ++i) {
    const bool is_escape = browser.out[i] == '%';
    text += is_escape ? static_cast<char>(std::stoi(browser.out.substr(i + 1, 2), nullptr, 16))
                      : browser.out[i];
    if (is_escape) i += 2;
  }
  Json found = Json::parse(text);
  CHECK(found["errors"].dump() == "[]");
  CHECK(found["clipped"].dump() == "[]");
  CHECK(found["scripts"] == 4);
  CHECK(found["hasNoNumber"] == false);
  CHECK(found["isTooWide"] == false);
  CHECK(found["saved"].size() >= 5);
  for (const Json& root : found["saved"]) CHECK(root == "http://www.w3.org/2000/svg");
  return found;
}

bool lists(const Json& texts, const std::string& part) {
  return std::ranges::any_of(texts, [&](const Json& text) {
    return text.get<std::string>().find(part) != std::string::npos;
  });
}

TEST_CASE("the page shows users' text as text, sorts, and saves its charts") {
  const Toybox box;
  const std::string prefix = R"(=</script><img src=x onerror=alert(1)><!--&amp;"')";
  const std::string odd = "<b>\x01&\"odd\"";

  box.extended("compare",
               fmt::format("stages: {{data: {{noise: 0.6, prefix: {}, broken: o1/v0}}}}\n"
                           "variants:\n"
                           "  {}: {{grid: {{label.bias: [0, 0.5, 4]}}}}\n"
                           "  level: {{label.bias: 0.1}}\n"
                           "report:\n"
                           "  view_offset: view\n"
                           "  tables: [{{rows: class, columns: variant}}]\n"
                           "  charts:\n"
                           "    - {{x: label.bias, lines: variant, y: [accuracy, time]}}\n"
                           "    - {{rows: class, columns: label.bias, panels: variant}}\n",
                           Json(prefix).dump(), Json(odd).dump()),
               {"--out", "out", "--keep-going"});
  const Json found = browse(box, "out");

  CHECK(found["tableTexts"] == Json{prefix + "0", prefix + "1", prefix + "2"});
  CHECK(lists(found["matrixTips"], prefix + "0 → " + prefix + "0"));
  CHECK(lists(found["chartTexts"], "<b>\uFFFD&\"odd\""));
  for (const char* title : {"Accuracy against time", "by label.bias and variant", "view offset",
                            "Confusion matrices", "most confidently", "The graph"}) {
    CHECK(lists(found["figures"], title));
  }
  REQUIRE_FALSE(found["pictures"].empty());
  for (const Json& width : found["pictures"]) CHECK(width == 180);

  Texts ranking = found["ranking"];
  REQUIRE(ranking.size() == 4);
  std::ranges::reverse(ranking);
  CHECK(found["reversed"] == Json(ranking));
  CHECK_THAT(ranking.front(), mentions("\"odd\" 4"));
  CHECK_THAT(found["picked"].get<std::string>(), mentions("label.bias=4"));
}

TEST_CASE("the page stays small and legible with 51 classes and 1,000 variants") {
  const Toybox box;
  box.write(
      "p.yaml",
      "extends: toy\n"
      "stages: {data: {classes: 51, objects: 2, views: 1, noise: 0.4, prefix: a_long_name_}}\n"
      "grid:\n"
      "  move.by: [0, 1, 2, 3, 4]\n"
      "  features.scale: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\n"
      "  label.bias: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9,\n"
      "               1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9]\n");
  const Finished run = box.descry({"compare", "p.yaml", "--out", "out", "--no-cache"});
  REQUIRE(run.status == 0);
  CHECK_THAT(run.out, mentions("and 960 more"));
  const Json found = browse(box, "out");
  CHECK(found["ranking"].size() == 20);
  CHECK(found["reversed"].size() == 1000);
  CHECK(found["elements"] < 12'000);
  CHECK(lists(found["figures"], "Accuracy by label.bias and features.scale"));
  CHECK_THAT(read_file(box / "out/ranking.tex"), mentions("\\begin{longtable}"));
}

}  // namespace
}  // namespace descry::test
