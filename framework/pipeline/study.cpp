#include "pipeline/study.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "pipeline/locate.hpp"
#include "pipeline/yaml.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string> study_keys{"description", "extends", "stages", "resolution",
                                          "variants",    "grid",    "tune",   "evaluation",
                                          "report",      "plugins"};

void append(Overrides& overrides, const Overrides& more) {
  overrides.insert(overrides.end(), more.begin(), more.end());
}

/// Entries may also stand under `stages:`, as they do at the top of a file.
Overrides read_overrides(const Setting& map, const std::string& what) {
  Overrides overrides;
  for (const Setting& entry : entries_of(map, what)) {
    append(overrides, lower_case(entry.key) == "stages" ? read_overrides(entry, "`stages`")
                                                        : read_override(entry));
  }
  return overrides;
}

/// Merges a map into named things: `skip` removes one, and `merge` fills in a new or known one.
template <class Named>
void merge_by_name(std::vector<Named>& all, const Setting& map, const std::string& what,
                   const auto& merge) {
  for (const Setting& entry : entries_of(map, what)) {
    auto known = std::ranges::find(all, entry.key, &Named::name);
    if (!is_skip(entry)) {
      merge(known != all.end() ? *known : all.emplace_back(Named{entry.key}), entry);
    } else if (known != all.end()) {
      all.erase(known);
    } else {
      std::vector<std::string> names;
      names.reserve(all.size());
      for (const Named& each : all) names.push_back(each.name);
      throw entry.key_place.error(
          fmt::format("{} has no \"{}\" to skip{}", what, entry.key, suggestion(entry.key, names)));
    }
  }
}

std::string choice_name(const Setting& value) {
  if (value.form == Setting::Form::text) return value.text;
  const Setting* use = value.find("use");
  return use && value.items.size() == 1 ? use->text : value.yaml();
}

void merge_axis(Axis& axis, const Setting& entry) {
  if (entry.form == Setting::Form::map) {
    merge_by_name(axis.choices, entry, fmt::format("axis \"{}\"", axis.name),
                  [](Axis::Choice& choice, const Setting& map) {
                    append(choice.overrides, read_overrides(map, "a choice of a named axis"));
                  });
  } else {
    axis.choices.clear();
    for (Setting value : elements_of(entry)) {
      const std::string name = choice_name(value);
      if (std::ranges::count(axis.choices, name, &Axis::Choice::name) > 0) {
        throw value.place.error("this value is repeated; remove one");
      }
      value.key = entry.key;
      value.key_place = entry.key_place;
      axis.choices.push_back({name, read_override(value)});
    }
  }
  if (axis.choices.empty()) {
    throw entry.key_place.error(fmt::format("axis \"{}\" has no values", axis.name));
  }
}

void merge_family(Family& family, const Setting& map) {
  Setting rest = Setting::map();
  for (const Setting& entry : entries_of(map, fmt::format("variant \"{}\"", family.name))) {
    const std::string key = lower_case(entry.key);
    if (key == "grid" || key == "tune") {
      merge_by_name(key == "grid" ? family.grid : family.tune, entry, "`" + key + "`", merge_axis);
    } else {
      rest.items.push_back(entry);
    }
  }
  append(family.overrides, read_overrides(rest, ""));
}

void override_base(Study& study, const Overrides& overrides) {
  study.base.apply(overrides);
  const auto hidden = [&](const Axis& axis) { return axis.is_hidden_by(overrides); };
  std::erase_if(study.grid, hidden);
  std::erase_if(study.tune, hidden);
}

/// Takes in a top-level entry other than `extends` and `stages`.
void merge_entry(Study& study, const std::string& key, const Setting& entry) {
  if (key == "description") {
    study.description = entry.form == Setting::Form::empty ? "" : text_of(entry, "`description`");
  } else if (key == "resolution") {
    study.base.resolution = entry;
  } else if (key == "variants") {
    merge_by_name(study.families, entry, "`variants`", merge_family);
  } else if (key == "grid" || key == "tune") {
    merge_by_name(key == "grid" ? study.grid : study.tune, entry, "`" + key + "`", merge_axis);
  } else if (key == "evaluation") {
    study.evaluation.merge(entry);
  } else if (key == "report") {
    for (const Setting& part : entries_of(entry, "`report`")) {
      study.report.set(lower_case(part.key), part);
    }
  } else if (key == "plugins") {
    for (const Setting& item : elements_of(entry)) {
      study.plugins.push_back(fs::path(item.place.document->folder) / text_of(item, "a plugin"));
      if (!fs::exists(study.plugins.back())) {
        throw item.place.error("there is no file or folder " + study.plugins.back().string());
      }
    }
  }
}

Study read_extending(const Setting& document, std::vector<fs::path> chain) {
  Setting entries = Setting::map();
  for (const Setting& entry : entries_of(document, "a pipeline")) {
    const std::string key = keyword_of(entry, "a pipeline", study_keys);
    if (entries.find(key)) throw entry.key_place.error("this key is given twice; remove one");
    entries.set(key, entry);
  }
  Study study;
  const Setting* stages = entries.find("stages");
  if (const Setting* parent = entries.find("extends")) {
    const fs::path path = locate_pipeline(text_of(*parent, "`extends`"), parent->place);
    chain.push_back(fs::canonical(path));
    if (std::ranges::count(chain, chain.back()) > 1) {
      throw parent->place.error("these pipelines extend each other in a circle");
    }
    study = read_extending(read_yaml(path), chain);
    if (stages) override_base(study, read_overrides(*stages, "`stages`"));
  } else if (stages && !stages->items.empty()) {
    study.base = Pipeline::read(*stages);
  } else {
    throw(stages ? stages->place : document.place).error("a pipeline needs `stages` or `extends`");
  }
  for (const Setting& entry : entries.items) merge_entry(study, entry.key, entry);
  return study;
}

/// A value is YAML only if it looks like it, so that paths and names need no quotes.
Setting read_assignment(const std::string& assignment) {
  const Document option{"--set", assignment, ""};
  const Place start{std::make_shared<const Document>(option), 1, 1};
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw start.error("write KEY=VALUE, as in words.size=50");
  const std::string_view text = trimmed(std::string_view(assignment).substr(equals + 1));
  Setting value;
  if (text.find_first_of("[{\"'") == 0) {
    value = parse_yaml(option, equals + 1);
  } else {
    if (!text.empty() && text != "null") value = Setting::of(std::string(text));
    value.place = {start.document, 1, static_cast<int>(equals) + 2};
  }
  value.key = trimmed(std::string_view(assignment).substr(0, equals));
  value.key_place = start;
  return value;
}

}  // namespace

bool Axis::is_hidden_by(const Overrides& later) const {
  bool varies_anything = false;
  for (const Choice& choice : choices) {
    for (const Override& change : choice.overrides) {
      varies_anything = true;
      if (std::ranges::none_of(later, [&](const Override& other) { return other.hides(change); })) {
        return false;
      }
    }
  }
  return varies_anything;
}

void Study::set(const std::string& assignment) {
  Setting entry = read_assignment(assignment);
  if (entry.key.starts_with("stages.")) entry.key.erase(0, entry.key.find('.') + 1);
  const std::size_t dot = entry.key.find('.');
  const std::string head = lower_case(entry.key.substr(0, dot));
  const bool names_stage = std::ranges::count(base.stages, head, &StageSpec::id) > 0;
  const auto axis = std::ranges::find(grid, entry.key, &Axis::name);

  if (head == "extends" || head == "stages") {
    throw entry.key_place.error(fmt::format("`{}` cannot be set from the command line", head));
  }
  if (!names_stage && head != "resolution" && std::ranges::count(study_keys, head) > 0) {
    if (dot == std::string::npos) return merge_entry(*this, head, entry);
    Setting map = Setting::map();
    map.place = entry.key_place;
    map.set(entry.key.substr(dot + 1), entry);
    return merge_entry(*this, head, map);
  }
  if (!names_stage && axis != grid.end() && dot == std::string::npos && head != "resolution") {
    std::vector<std::string> names;
    for (const Axis::Choice& choice : axis->choices) names.push_back(lower_case(choice.name));
    const std::string kept = choice_of(entry, "axis \"" + axis->name + "\"", names);
    std::erase_if(axis->choices, [&](const auto& each) { return lower_case(each.name) != kept; });
    return;
  }
  append(last, read_override(entry));
}

Study read_study(const Setting& document) { return read_extending(document, {}); }

Study read_study(const std::string& name) {
  const fs::path path = locate_pipeline(name);
  Study study = read_study(read_yaml(path));
  study.name = path.stem();
  return study;
}

}  // namespace descry
