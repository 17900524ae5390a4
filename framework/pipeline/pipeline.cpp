#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "pipeline/yaml.hpp"

namespace descry {
namespace {

const Setting* find_keyword(const Setting& map, std::string_view keyword) {
  if (map.form != Setting::Form::map) return nullptr;
  const auto found = std::ranges::find_if(
      map.items, [&](const Setting& entry) { return lower_case(entry.key) == keyword; });
  return found == map.items.end() ? nullptr : &*found;
}

const Setting* anchor_of(const Setting& stage) {
  const Setting* after = find_keyword(stage, "after");
  const Setting* before = find_keyword(stage, "before");
  if (after && before) throw before->key_place.error("give `after` or `before`, not both");
  return after ? after : before;
}

void set_on_stage(StageSpec& spec, const Setting& entry) {
  const std::string key = lower_case(entry.key);
  if (key == "use") {
    text_of(entry, "`use`");
    spec.use = entry;
  } else if (key == "from") {
    spec.from = entry;
  } else if (key == "when") {
    const std::string side = choice_of(entry, "`when`", {"train", "test", "always"});
    spec.when = side == "train" ? Side::train : side == "test" ? Side::test : Side::unassigned;
  } else if (key == "after" || key == "before") {
    throw entry.key_place.error(
        fmt::format("`{}` places a stage that an override adds with `use`; here, the order in "
                    "which stages are written counts",
                    key));
  } else {
    spec.parameters.set(key, entry);
  }
}

StageSpec read_stage(const std::string& id, const Place& place, const Setting& value) {
  if (id.empty() || id.find_first_of("./#= ") != std::string::npos || id == "resolution") {
    throw place.error(
        fmt::format("\"{}\" cannot be a stage's id; use one word, such as "
                    "\"features\"",
                    id));
  }
  StageSpec spec{.id = id, .place = place, .skipped = is_skip(value)};
  if (spec.skipped) return spec;
  if (!find_keyword(value, "use")) {
    const std::string example = value.text.empty() ? "NAME" : value.text;
    throw place.error(
        fmt::format("stage \"{0}\" must say what it uses, as in `{0}: {{use: {1}}}`", id, example));
  }
  std::set<std::string> keys;
  for (const Setting& entry : value.items) {
    if (!keys.insert(lower_case(entry.key)).second) {
      throw entry.key_place.error(fmt::format("\"{}\" is given twice; remove one", entry.key));
    }
    set_on_stage(spec, entry);
  }
  return spec;
}

/// Applies one set of overrides.
class Editor {
 public:
  explicit Editor(Pipeline& pipeline) : pipeline_(pipeline), stages_(pipeline.stages) {}

  void apply(const Override& change) {
    if (change.stage == "resolution") {
      pipeline_.resolution = change.value;
    } else if (!change.parameter.empty()) {
      set_on_stage(*find(change.stage, change.place), change.value);
    } else if (is_skip(change.value)) {
      find(change.stage, change.place)->skipped = true;
    } else if (const Setting* anchor = anchor_of(change.value)) {
      insert(change, *anchor);
    } else {
      replace(change);
    }
  }

 private:
  using Position = std::vector<StageSpec>::iterator;

  Position find(const std::string& id, const Place& place, std::string_view advice = {}) {
    const auto found = std::ranges::find(stages_, id, &StageSpec::id);
    if (found != stages_.end()) return found;
    throw place.error(fmt::format("the pipeline has no stage \"{}\"{}{}", id, advice,
                                  suggestion(id, pipeline_.ids())));
  }

  /// Only the parameters are reset: the new stage takes the old one's inputs and side.
  void replace(const Override& change) {
    StageSpec& old = *find(change.stage, change.place, " (to add one, give `after:` or `before:`)");
    StageSpec spec = read_stage(change.stage, change.place, change.value);
    if (!find_keyword(change.value, "from")) spec.from = old.from;
    if (!find_keyword(change.value, "when")) spec.when = old.when;
    spec.written_at = old.written_at;
    old = std::move(spec);
  }

  void insert(const Override& change, const Setting& anchor) {
    Setting value = change.value;
    std::erase_if(value.items, [&](const Setting& entry) { return entry.key == anchor.key; });
    StageSpec spec = read_stage(change.stage, change.place, value);
    spec.written_at = pipeline_.rewirings;
    std::erase_if(stages_, [&](const StageSpec& other) { return other.id == spec.id; });

    auto at = find(text_of(anchor, "`" + anchor.key + "`"), anchor.place);
    if (lower_case(anchor.key) == "after") {
      // Stages added after the same one keep their written order.
      do ++at;
      while (at != stages_.end() && added_after_.contains(at->id));
      added_after_.insert(spec.id);
    }
    stages_.insert(at, std::move(spec));
  }

  Pipeline& pipeline_;
  std::vector<StageSpec>& stages_;
  std::set<std::string> added_after_;
};

}  // namespace

bool Override::hides(const Override& other) const {
  return stage == other.stage && (parameter.empty() || parameter == other.parameter);
}

Overrides read_override(const Setting& entry) {
  const std::size_t dot = entry.key.find('.');
  const std::string stage = entry.key.substr(0, dot);
  if (dot != std::string::npos) {
    Setting value = entry;
    value.key = lower_case(entry.key.substr(dot + 1));
    if (value.key != "use") return {{stage, value.key, value, entry.key_place}};
    Setting replacement = Setting::map();
    replacement.set("use", value);
    return {{stage, "", replacement, entry.key_place}};
  }
  if (entry.form != Setting::Form::map || find_keyword(entry, "use")) {
    return {{stage, "", entry, entry.key_place}};
  }
  Overrides overrides;
  for (const Setting& item : entry.items) {
    overrides.push_back({stage, lower_case(item.key), item, entry.key_place});
  }
  return overrides;
}

Pipeline Pipeline::read(const Setting& stages) {
  Pipeline pipeline;
  for (const Setting& entry : entries_of(stages, "`stages`")) {
    pipeline.stages.push_back(read_stage(entry.key, entry.key_place, entry));
  }
  return pipeline;
}

void Pipeline::apply(const Overrides& overrides) {
  if (std::ranges::any_of(overrides, [](const Override& change) {
        return change.parameter.empty() || change.parameter == "from";
      })) {
    ++rewirings;
  }
  Editor editor(*this);
  for (const Override& change : overrides) editor.apply(change);
}

bool Pipeline::can_take(const Override& change) const {
  const Setting* anchor = change.parameter.empty() ? anchor_of(change.value) : nullptr;
  const std::string& id = anchor ? anchor->text : change.stage;
  return id == "resolution" || std::ranges::count(stages, id, &StageSpec::id) > 0;
}

std::vector<std::string> Pipeline::ids() const {
  std::vector<std::string> result;
  result.reserve(stages.size());
  for (const StageSpec& spec : stages) result.push_back(spec.id);
  return result;
}

}  // namespace descry
