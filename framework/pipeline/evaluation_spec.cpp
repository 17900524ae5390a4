#include "pipeline/evaluation_spec.hpp"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <numeric>

#include "pipeline/yaml.hpp"

namespace descry {
namespace {

std::vector<std::uint64_t> read_seeds(const Setting& setting) {
  constexpr int most_seeds = 1000;
  std::vector<std::uint64_t> seeds;
  if (setting.form != Setting::Form::list || setting.items.empty()) {
    seeds.resize(integer_of(setting, "the number of seeds", 1, most_seeds));
    std::iota(seeds.begin(), seeds.end(), 0);
  }
  for (const Setting& item : setting.items) {
    seeds.push_back(integer_of(item, "a seed", 0, INT_MAX));
    if (std::ranges::count(seeds, seeds.back()) > 1)
      throw item.place.error("this seed is repeated");
  }
  return seeds;
}

EvaluationSpec::Protocol read_protocol(const Setting& setting) {
  using enum EvaluationSpec::Protocol;
  const std::string name =
      choice_of(setting, "`protocol`", {"auto", "split", "folds", "leave_one_object_out"});
  if (name == "auto") return automatic;
  return name == "split" ? split : name == "folds" ? folds : leave_one_object_out;
}

}  // namespace

void EvaluationSpec::merge(const Setting& map) {
  constexpr int most_folds = 100'000;
  std::optional<Protocol> stated;
  for (const Setting& entry : entries_of(map, "`evaluation`")) {
    const std::string key = keyword_of(
        entry, "`evaluation`", {"folds", "trials", "protocol", "seeds", "metric", "inner_folds"});
    if (key == "trials" || key == "protocol") {
      if (stated) throw entry.key_place.error("give `trials` or `protocol`, not both");
      stated = key == "trials" ? Protocol::trials : read_protocol(entry);
      protocol = *stated;
    }
    if (key == "trials") {
      trials = std::filesystem::path(entry.place.document->folder) / text_of(entry, "`trials`");
      if (!std::filesystem::is_regular_file(trials)) {
        throw entry.place.error("there is no file " + trials);
      }
    } else if (key == "folds") {
      folds = integer_of(entry, "`folds`", 2, most_folds);
      // For leave_one_object_out, this is the number of rounds.
      if (!stated && protocol != Protocol::leave_one_object_out) protocol = Protocol::folds;
    } else if (key == "inner_folds") {
      inner_folds = integer_of(entry, "`inner_folds`", 2, most_folds);
    } else if (key == "seeds") {
      seeds = read_seeds(entry);
    } else if (key == "metric") {
      metric = choice_of(entry, "`metric`", {"accuracy", "mean_recall", "macro_f1"});
    }
  }
}

}  // namespace descry
