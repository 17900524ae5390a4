#include <algorithm>

#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/ranking.hpp"
#include "cli/session.hpp"
#include "pipeline/locate.hpp"
#include "report/exhibits.hpp"
#include "report/report.hpp"
#include "report/results.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

/// The files that an earlier run wrote into a folder, if its results can still be read.
std::vector<std::string> earlier_files(const fs::path& folder) try {
  const Json earlier = report::parse_results(read_file(folder / "results.json"), "");
  return file_names(report::Spec(setting_of(earlier["report"])));
} catch (const Error&) {
  return {};
}

void write_results(Json& results, const Evaluation& evaluation, const report::Spec& spec,
                   const report::OutFolder& out) {
  add_lengths(results, evaluation, spec);
  Json pictured = results;
  add_mistakes(pictured, evaluation, spec);
  std::vector<report::OutFile> files = drawn_files(pictured, spec);
  const auto predictions = [&](std::ostream& csv) { write_predictions(csv, evaluation, spec); };
  if (spec.predictions != "none") files.push_back({"predictions.csv", {}, predictions});
  files.push_back({"results.json", json_text(pictured) + '\n'});

  // Tables of the replaced results would pass for part of the new ones.
  std::vector<std::string> stale = earlier_files(out.path);
  for (const report::OutFile& file : files) std::erase(stale, file.name);
  out.write(std::move(files));
  std::error_code ignored;
  for (const std::string& name : stale) fs::remove(out.path / name, ignored);
}

void score(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  const Experiment experiment(arguments.request, registry);
  check_report(experiment);
  const report::Spec spec(experiment.report);
  const report::OutFolder out{arguments.out, arguments.force};
  if (!out.path.empty()) out.check(file_names(spec));

  const Session session(arguments);
  const Evaluation evaluation(experiment, session.options);
  Json results = results_of(evaluation);
  if (arguments.json || !out.path.empty()) add_view_offset(results, evaluation, spec);
  if (!out.path.empty()) write_results(results, evaluation, spec, out);
  tell_trouble(results);
  if (arguments.json) return print_json(results);
  print(results_text(results));
  if (!out.path.empty()) tell("\nThe report is " + (out.path / "report.html").string());
}

}  // namespace

void commands::evaluate(const Arguments& arguments) { score(arguments); }
void commands::compare(const Arguments& arguments) { score(arguments); }

void commands::demo(const Arguments& arguments) {
  Arguments demo = arguments;
  demo.request.pipelines = {shipped_pipeline("demo")};
  for (int number = 1; arguments.out.empty() && (number == 1 || fs::exists(demo.out)); ++number) {
    demo.out = number == 1 ? "descry-demo" : fmt::format("descry-demo-{}", number);
  }
  score(demo);
}

}  // namespace descry
