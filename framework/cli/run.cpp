#include <algorithm>

#include <fmt/core.h>

#include <descry/features.hpp>
#include <descry/files.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "evaluation/execution.hpp"
#include "report/csv.hpp"
#include "report/results.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

/// Writes one stage's values: a file each, or for predictions one table.
class StageSaver {
 public:
  StageSaver(const Execution& execution, std::size_t stage, fs::path folder)
      : execution_(execution), stage_(stage), folder_(std::move(folder)) {}

  std::atomic<std::size_t> values = 0, skipped = 0;

  void save(std::uint32_t sample, const Result& result) {
    if (result.items.empty()) ++skipped;
    for (const Item& item : result.items) {
      if (!item.value) continue;
      ++values;
      if (folder_.empty()) continue;
      const std::string id = execution_.run().data.samples[sample].id + item.suffix;
      const ValueType& type = item.value.type();
      if (const auto* prediction = item.value.get_if<Prediction>()) {
        const std::scoped_lock lock(mutex_);
        predictions_[sample] += row(id, *prediction);
      } else {
        const Export file =
            type.exported ? type.exported(item.value.data()) : Export{".bin", item.value.bytes()};
        write_file(folder_ / (id + file.extension), file.bytes);
      }
    }
  }

  void finish() const {
    if (predictions_.empty()) return;
    std::string text = "sample,label,probability";
    for (const std::string& name : execution_.classes(stage_))
      text += ',' + csv_field("p(" + name + ")");
    text += '\n';
    for (const auto& [sample, rows] : predictions_) text += rows;
    write_file(folder_ / "predictions.csv", text);
  }

 private:
  std::string row(const std::string& id, const Prediction& prediction) const {
    std::string text = fmt::format("{},{},{}", csv_field(id),
                                   csv_field(execution_.classes(stage_)[prediction.label]),
                                   prediction.probabilities[prediction.label]);
    for (const float probability : prediction.probabilities)
      text += fmt::format(",{}", probability);
    return text + '\n';
  }

  const Execution& execution_;
  std::size_t stage_;
  fs::path folder_;
  std::mutex mutex_;
  std::map<std::uint32_t, std::string> predictions_;
};

/// Saved files have the ids of the samples, and so could take the place of their files.
void check_spares_data(const fs::path& folder, const Stage& source) {
  const Setting parameters = source.parameters();
  const Setting* path = parameters.find("path");
  if (!path) return;
  const fs::path data =
      fs::is_directory(path->text) ? fs::path(path->text) : fs::absolute(path->text).parent_path();
  std::error_code absent;
  if (fs::equivalent(folder, data, absent)) {
    throw UsageError(fmt::format("saving into {} would overwrite the data; choose another --out",
                                 folder.string()));
  }
}

}  // namespace

void commands::run(const Arguments& arguments) {
  Registry registry = load_registry(arguments);
  Request request = arguments.request;
  request.saves_stages = !arguments.saved_stages.empty();
  const Experiment experiment(request, registry);
  experiment.require_one_variant("run");
  if (request.saves_stages && arguments.out.empty())
    throw UsageError("--save needs --out DIR, to say where");
  std::vector<std::string> ids = arguments.saved_stages;
  if (ids.empty()) ids.push_back(experiment.wirings[0][0].stages.back().id);
  const auto folder_of = [&](const std::string& id) {
    return arguments.out.empty() ? fs::path() : fs::path(arguments.out) / id;
  };
  for (const std::string& id : ids) {
    experiment.wirings[0][0].index_of(id);
    check_spares_data(folder_of(id), experiment.source());
  }

  const Session session(arguments);
  const Data data = experiment.list_data();
  Execution execution(experiment, data, ids, session.options);
  std::deque<StageSaver> savers;
  for (std::size_t i = 0; i < ids.size(); ++i) savers.emplace_back(execution, i, folder_of(ids[i]));
  execution.stream("Running", [&](std::size_t stage, std::uint32_t sample, const Result& result) {
    savers[stage].save(sample, result);
  });

  Json summary = run_summary(execution.run(), experiment.notes);
  std::string text;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    savers[i].finish();
    const std::size_t values = savers[i].values, skipped = savers[i].skipped;
    summary["saved"].push_back({{"stage", ids[i]},
                                {"values", values},
                                {"skipped", skipped},
                                {"folder", folder_of(ids[i]).string()}});
    text += fmt::format("{}: {} from {}{}, {}\n", ids[i], counted(values, "value"),
                        counted(data.samples.size(), "sample"),
                        skipped > 0 ? fmt::format(" ({} skipped)", skipped) : "",
                        arguments.out.empty() ? "not saved without --out"
                                              : "saved in " + folder_of(ids[i]).string());
  }
  tell_trouble(summary);
  arguments.json ? print_json(summary) : print(printable(text, true));
}

}  // namespace descry
