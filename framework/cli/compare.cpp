#include <algorithm>

#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/ranking.hpp"
#include "cli/session.hpp"
#include "report/results.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

void score(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  const Experiment experiment(arguments.request, registry);
  const fs::path out = arguments.out;
  if (!out.empty() && !arguments.force && fs::exists(out / "results.json")) {
    throw UsageError(fmt::format("{} holds earlier results; choose another --out, or add --force",
                                 out.string()));
  }
  const Session session(arguments);
  const Evaluation evaluation(experiment, session.options);
  const Json results = results_of(evaluation);
  tell_trouble(results);
  if (!out.empty()) write_file(out / "results.json", json_text(results));
  arguments.json ? print_json(results) : print(results_text(results));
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
