#include "listing/classes.hpp"

#include <set>

#include <fmt/core.h>

#include <descry/text.hpp>

namespace descry {
namespace {

std::set<std::string> labels_in(const Listing& listing) {
  std::set<std::string> labels;
  for (const Sample& sample : listing.samples) labels.insert(sample.label);
  return labels;
}

}  // namespace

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

void ClassChoice::require_all(const Listing& listing) const {
  if (labels_.empty()) return;
  std::set<std::string> present = labels_in(listing);
  present.erase("");
  for (const auto& [name, label] : labels_) {
    if (present.contains(name) || name == "*") continue;
    throw Error(fmt::format(
        "classes names \"{}\", which the data lacks (data.allow_absent_classes accepts that){}",
        name, suggestion(name, {present.begin(), present.end()})));
  }
}

void ClassChoice::apply(Listing& listing) const {
  if (!keeps_others_) {
    for (const std::string& name : labels_in(listing)) {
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
