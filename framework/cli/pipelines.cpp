#include <descry/files.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "pipeline/locate.hpp"
#include "report/json.hpp"

namespace descry {

void commands::pipelines(const Arguments& arguments) {
  if (!arguments.name.empty()) {
    const std::string text = read_file(locate_pipeline(arguments.name));
    return arguments.json ? print_json({{"name", arguments.name}, {"text", text}}) : print(text);
  }
  Json all = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const std::string& name : shipped_pipelines()) {
    const std::string description = read_study(shipped_pipeline(name)).description;
    all.push_back({{"name", name}, {"description", description}});
    rows.push_back({name, description});
  }
  arguments.json ? print_json({{"pipelines", all}}) : print(table(rows, "ll"));
}

}  // namespace descry
