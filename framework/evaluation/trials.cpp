#include "evaluation/trials.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

constexpr std::size_t most_trials_bytes = 64 << 20;

bool is_title(std::string_view line) {
  const std::string word = lower_case(line.substr(0, line.find_last_not_of("0123456789: ") + 1));
  return line.find_first_of("*#=-[") == 0 || word == "trial" || word == "split" || word == "fold" ||
         word == "round";
}

/// An object goes by its group's whole name or the last part of that, in any letter case.
std::map<std::string, std::set<std::string>> objects_by_name(const Data& data,
                                                             const Members& members) {
  std::map<std::string, std::set<std::string>> objects;
  for (const std::uint32_t member : members) {
    const Sample& sample = data.samples[member];
    const std::string& object = sample.group.empty() ? sample.id : sample.group;
    objects[lower_case(object)].insert(object);
    objects[lower_case(object.substr(object.rfind('/') + 1))].insert(object);
  }
  return objects;
}

}  // namespace

std::vector<std::vector<Setting>> read_trials(const std::string& path) {
  const std::string text(unmarked(read_file(path, most_trials_bytes)));
  const auto document = std::make_shared<const Document>(Document{path, text});
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.emplace_back(trimmed(line));

  // Where there are titles, blank lines and a heading above the first title mean nothing.
  const auto first_title = std::ranges::find_if(lines, is_title);
  const bool has_titles = first_title != lines.end();
  std::vector<std::vector<Setting>> trials(1);
  for (auto line = has_titles ? first_title : lines.begin(); line != lines.end(); ++line) {
    if (has_titles ? is_title(*line) : line->empty()) {
      trials.emplace_back();
    } else if (!line->empty()) {
      trials.back().push_back(Setting::of(*line));
      trials.back().back().place = {document, static_cast<int>(line - lines.begin()) + 1, 1};
    }
  }
  std::erase_if(trials, [](const auto& trial) { return trial.empty(); });
  if (trials.empty()) throw Place{document}.error("it names no test objects");
  return trials;
}

Splits trial_splits(const Data& data, const Members& members, const std::string& path) {
  const auto objects = objects_by_name(data, members);
  Splits result;
  std::set<std::string> absent;
  for (const std::vector<Setting>& trial : read_trials(path)) {
    std::set<std::string> tested;
    for (const Setting& name : trial) {
      const auto found = objects.find(lower_case(name.text));
      if (found == objects.end()) {
        absent.insert(name.text);
      } else if (found->second.size() > 1) {
        throw name.place.error(fmt::format("\"{}\" could be any of {}; write one of those",
                                           name.text,
                                           joined({found->second.begin(), found->second.end()})));
      } else {
        tested.insert(*found->second.begin());
      }
    }
    Split& split = result.splits.emplace_back();
    for (const std::uint32_t member : members) {
      const Sample& sample = data.samples[member];
      const bool is_tested = tested.contains(sample.group.empty() ? sample.id : sample.group);
      (is_tested ? split.test : split.train).push_back(member);
    }
    if (split.test.empty() || split.train.empty()) {
      throw trial.front().place.error(fmt::format("trial {} names {} of the data's objects",
                                                  result.splits.size(),
                                                  split.test.empty() ? "none" : "all"));
    }
  }
  result.protocol = fmt::format("{} trials from {}", result.splits.size(),
                                std::filesystem::path(path).filename().string());
  if (!absent.empty()) {
    result.notes.push_back(
        fmt::format("The trials name {} objects that are not in the data, such as {}.",
                    absent.size(), *absent.begin()));
  }
  return result;
}

}  // namespace descry
