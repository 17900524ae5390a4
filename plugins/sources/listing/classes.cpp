#include "listing/classes.hpp"

#include <fmt/core.h>

#include <descry/text.hpp>

namespace descry {

ClassChoice::ClassChoice(const Setting& setting) {
  keeps_others_ = setting.form == Setting::Form::empty;
  if (!keeps_others_) add(setting, "");
  if (!keeps_others_ && labels_.empty()) throw Error("classes names no class");
}

void ClassChoice::add(const Setting& classes, const std::string& merged_name) {
  using Form = Setting::Form;
  if (classes.form == Form::list) {
    for (const Setting& item : classes.items) add(item, merged_name);
  } else if (classes.form == Form::map && merged_name.empty()) {
    for (const Setting& item : classes.items) {
      add(item.form == Form::empty ? Setting::of(item.key) : item, item.key);
    }
  } else if (classes.text.empty()) {
    throw Error("classes must be like [apple, lemon] or {round_fruit: [apple, lemon]}");
  } else if (classes.text == "*") {
    keeps_others_ = true;
    if (!merged_name.empty() && merged_name != "*") labels_["*"] = merged_name;
  } else if (!labels_.emplace(classes.text, merged_name.empty() ? classes.text : merged_name)
                  .second) {
    throw Error(fmt::format("classes names \"{}\" twice", classes.text));
  }
}

void ClassChoice::apply(Listing& listing) const {
  if (labels_.empty()) return;
  std::map<std::string, std::size_t> counts;
  for (const Sample& sample : listing.samples) ++counts[sample.label];
  for (const auto& [name, label] : labels_) {
    if (counts.contains(name) || name == "*") continue;
    std::vector<std::string> present;
    for (const auto& [other, count] : counts) {
      if (!other.empty()) present.push_back(other);
    }
    throw Error(fmt::format("classes names \"{}\", which the data lacks{}", name,
                            suggestion(name, present)));
  }
  if (!keeps_others_) {
    for (const auto& [name, count] : counts) {
      if (labels_.contains(name)) continue;
      listing.passed_over.push_back(
          {name.empty() ? "files without a label" : name, "not among data.classes"});
    }
    std::erase_if(listing.samples,
                  [&](const Sample& sample) { return !labels_.contains(sample.label); });
  }
  for (Sample& sample : listing.samples) {
    auto found = labels_.find(sample.label);
    if (found == labels_.end() && !sample.label.empty()) found = labels_.find("*");
    if (found != labels_.end()) sample.label = found->second;
  }
}

}  // namespace descry
