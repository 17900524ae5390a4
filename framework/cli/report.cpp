#include "report/report.hpp"

#include <descry/files.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/ranking.hpp"
#include "pipeline/locate.hpp"
#include "pipeline/yaml.hpp"
#include "report/pivot.hpp"

namespace descry {
namespace {

/// The file may be a whole study, or hold nothing but its `report:`.
report::Spec spec_from(const std::string& study, const Json& results) {
  const Setting document = read_yaml(locate_pipeline(study));
  const bool is_bare = document.items.size() == 1 && document.find("report");
  report::Spec spec(is_bare ? document.items.front() : read_study(document).report);
  check_names(spec, report::vocabulary_of(results));
  return spec;
}

}  // namespace

void commands::report(const Arguments& arguments) {
  std::filesystem::path file = arguments.results;
  if (std::filesystem::is_directory(file)) file /= "results.json";
  const Json results = report::parse_results(read_file(file), file);
  const report::Spec spec = arguments.name.empty() ? report::Spec(setting_of(results["report"]))
                                                   : spec_from(arguments.name, results);
  report::OutFolder out{arguments.out, arguments.force};
  if (out.path.empty()) out.path = file.has_parent_path() ? file.parent_path() : ".";
  out.write(drawn_files(results, spec));

  const std::string page = out.path / "report.html";
  if (arguments.json) return print_json({{"report", page}});
  print(results_text(results));
  tell("\nThe report is " + page);
}

}  // namespace descry
