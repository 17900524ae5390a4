#include "pipeline/yaml.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

constexpr std::size_t most_yaml_bytes = 1 << 20;
constexpr std::size_t most_yaml_values = 100'000;
constexpr std::size_t deepest_yaml = 32;

/// Builds the tree from the parser's events. yaml-cpp's own tree accepts duplicate keys, ignores
/// `<<` and further documents, and lets a few aliases grow without limit.
class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::shared_ptr<const Document> document) : document_(std::move(document)) {
    root.place = {document_, 1, 1};
  }

  Setting root;

  Place place(const YAML::Mark& mark) const { return {document_, mark.line + 1, mark.column + 1}; }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(placed({}, mark), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                const std::string& text) override {
    check_quote_is_closed(mark);
    add(placed(Setting::of(text), mark), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchored_.contains(anchor)) throw place(mark).error("an alias cannot contain itself");
    count(anchored_[anchor], mark, open_.size());
    add(anchored_[anchor], YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open_.emplace_back(placed(Setting::list(), mark), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open_.emplace_back(placed(Setting::map(), mark), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override {
    Setting& map = open_.back().first;
    map.items = merged(paired(std::move(map.items)));
    close();
  }

 private:
  Setting placed(Setting setting, const YAML::Mark& mark) {
    setting.place = place(mark);
    count(setting, mark, open_.size());
    return setting;
  }

  void count(const Setting& setting, const YAML::Mark& mark, std::size_t depth) {
    bytes_ += setting.text.size() + setting.key.size();
    if (++values_ > most_yaml_values || bytes_ > 8 * most_yaml_bytes || depth > deepest_yaml) {
      throw place(mark).error(fmt::format("a pipeline may hold at most {} values, nested {} deep",
                                          most_yaml_values, deepest_yaml));
    }
    for (const Setting& item : setting.items) count(item, mark, depth + 1);
  }

  void check_quote_is_closed(const YAML::Mark& mark) const {
    const std::string& text = document_->text;
    const auto at = static_cast<std::size_t>(mark.pos);
    if (at < text.size() && (text[at] == '"' || text[at] == '\'') &&
        text.find(text[at], at + 1) == std::string::npos) {
      throw place(mark).error("this quote is never closed");
    }
  }

  void close() {
    auto [setting, anchor] = std::move(open_.back());
    open_.pop_back();
    add(std::move(setting), anchor);
  }

  void add(Setting setting, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchored_[anchor] = setting;
    if (!open_.empty()) {
      open_.back().first.items.push_back(std::move(setting));
    } else if (root.form == Setting::Form::empty) {
      root = std::move(setting);
    } else if (setting.form != Setting::Form::empty) {
      throw setting.place.error("a second YAML document starts here; a file holds one pipeline");
    }
  }

  /// Turns keys and values in turn into values that know their keys.
  static std::vector<Setting> paired(std::vector<Setting> items) {
    std::vector<Setting> entries;
    std::set<std::string> keys;
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const std::string& key = text_of(items[i], "a key");
      if (key.find("\u00a0") != std::string::npos) {
        throw items[i].place.error("replace the no-break spaces here by plain ones");
      }
      if (!keys.insert(key).second) {
        throw items[i].place.error(fmt::format("\"{}\" is given twice; remove one", key));
      }
      Setting& entry = entries.emplace_back(std::move(items[i + 1]));
      entry.key = key;
      entry.key_place = items[i].place;
      if (entry.form == Setting::Form::empty) entry.place = entry.key_place;
    }
    return entries;
  }

  /// Takes in the maps under `<<`, whose entries give way to those written out.
  static std::vector<Setting> merged(std::vector<Setting> entries) {
    const auto merge = std::ranges::find(entries, "<<", &Setting::key);
    if (merge == entries.end()) return entries;
    const std::vector<Setting> maps = elements_of(*merge);
    auto at = entries.erase(merge);
    std::set<std::string> keys;
    for (const Setting& entry : entries) keys.insert(entry.key);
    for (const Setting& map : maps) {
      for (const Setting& entry : entries_of(map, "what follows <<")) {
        if (keys.insert(entry.key).second) at = entries.insert(at, entry) + 1;
      }
    }
    return entries;
  }

  std::shared_ptr<const Document> document_;
  std::vector<std::pair<Setting, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, Setting> anchored_;
  std::size_t values_ = 0, bytes_ = 0;
};

std::string advice(const std::string& problem, const std::string& text) {
  if (text.find("\n\t") != std::string::npos) return "; indent with spaces, not tabs";
  if (text.find("\u00a0") != std::string::npos)
    return "; replace its no-break spaces by plain ones";
  if (problem.find("flow") != std::string::npos)
    return "; a bracket or a comma is missing before here";
  if (problem.find("map") != std::string::npos) {
    return "; check the indentation, and quote a text that holds a colon";
  }
  return {};
}

}  // namespace

Setting parse_yaml(Document document, std::size_t skipped) {
  document.text = std::string(unmarked(document.text));
  if (document.text.find('\n') == std::string::npos)
    std::ranges::replace(document.text, '\r', '\n');
  std::string text = document.text;
  std::fill_n(text.begin(), std::min(skipped, text.size()), ' ');
  TreeBuilder builder(std::make_shared<const Document>(std::move(document)));
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    throw builder.place(error.mark)
        .error("this is not valid YAML: " + error.msg + advice(error.msg, text));
  }
  return std::move(builder.root);
}

Setting read_yaml(const std::filesystem::path& path) try {
  return parse_yaml({path, read_file(path, most_yaml_bytes), path.parent_path()});
} catch (const Error& error) {
  throw UsageError(error.what());
}

const std::vector<Setting>& entries_of(const Setting& setting, const std::string& what) {
  if (setting.form != Setting::Form::map && setting.form != Setting::Form::empty) {
    throw setting.place.error(what + " must be a map, written as `name: value`");
  }
  return setting.items;
}

std::vector<Setting> elements_of(const Setting& setting) {
  if (setting.form == Setting::Form::list || setting.form == Setting::Form::empty) {
    return setting.items;
  }
  return {setting};
}

const std::string& text_of(const Setting& setting, const std::string& what) {
  if (setting.form != Setting::Form::text) throw setting.place.error(what + " must be a text");
  return setting.text;
}

int integer_of(const Setting& setting, const std::string& what, int lowest, int highest) {
  const std::optional<double> number = to_number(setting.text);
  if (!number || *number < lowest || *number > highest || *number != static_cast<int>(*number)) {
    throw setting.place.error(
        fmt::format("{} must be a whole number from {} to {}", what, lowest, highest));
  }
  return static_cast<int>(*number);
}

std::string keyword_of(const Setting& entry, const std::string& what,
                       const std::vector<std::string>& known) {
  std::string key = lower_case(entry.key);
  if (std::ranges::count(known, key) == 0) {
    throw entry.key_place.error(
        fmt::format("{} has no key \"{}\"{}", what, entry.key, suggestion(key, known)));
  }
  return key;
}

std::string choice_of(const Setting& setting, const std::string& what,
                      const std::vector<std::string>& known) {
  std::string text = lower_case(text_of(setting, what));
  if (std::ranges::count(known, text) == 0) {
    throw setting.place.error(
        fmt::format("{} cannot be \"{}\"{}", what, setting.text, suggestion(text, known)));
  }
  return text;
}

bool is_skip(const Setting& setting) { return lower_case(setting.text) == "skip"; }

}  // namespace descry
