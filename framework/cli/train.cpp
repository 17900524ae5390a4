#include <unistd.h>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "evaluation/execution.hpp"
#include "report/results.hpp"

namespace descry {
namespace {

/// Before the training, so that a slip of the hand costs neither that time nor another file.
void check_model_target(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  if (fs::exists(path) && !is_model_file(path) &&
      !(fs::is_regular_file(path) && fs::is_empty(path))) {
    throw UsageError(
        fmt::format("{} is there and is not a model; choose another name", path.string()));
  }
  fs::path folder = fs::absolute(path).parent_path();
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder) || access(folder.c_str(), W_OK) != 0) {
    throw Error(fmt::format("cannot write {}: {} is not a folder that may be written to",
                            path.string(), folder.string()));
  }
}

}  // namespace

void commands::train(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  const Experiment experiment(arguments.request, registry);
  experiment.require_one_variant("train");
  check_model_target(arguments.out);

  const Session session(arguments);
  const Data data = experiment.list_data();
  const Execution execution(experiment, data, {}, session.options);
  const Model model = execution.model();
  write_model(arguments.out, model);

  std::vector<std::string> notes = experiment.notes;
  if (model.training_samples > 0 && model.training_samples < data.samples.size()) {
    notes.push_back(
        fmt::format("{} were not trained on: those on the data's test side, or without a label.",
                    counted(data.samples.size() - model.training_samples, "sample")));
  }
  if (!execution.tuned().empty())
    notes.push_back("`tune` chose " + spelled(execution.tuned()) + ".");
  Json summary = run_summary(execution.run(), notes);
  const std::vector<std::string>& classes = model.stages.back().classes;
  summary.update({{"model", arguments.out},
                  {"training_samples", model.training_samples},
                  {"classes", classes}});
  tell_trouble(summary);
  if (arguments.json) return print_json(summary);
  print(fmt::format("Trained {} on {} of {}, and wrote {}\n", printable(model.name),
                    counted(model.training_samples, "sample"),
                    counted(classes.size(), "class", "classes"), printable(arguments.out)));
}

}  // namespace descry
