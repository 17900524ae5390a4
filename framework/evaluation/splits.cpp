#include "evaluation/splits.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include <descry/random.hpp>
#include <descry/text.hpp>

#include "evaluation/trials.hpp"

namespace descry {
namespace {

std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t most = 10;
  std::vector<std::string> first(names.begin(), names.end());
  first.resize(std::min(first.size(), most));
  return joined(first) +
         (names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

Members where(const Data& data, Members members, const auto& holds) {
  std::erase_if(members, [&](std::uint32_t member) { return !holds(data.samples[member]); });
  return members;
}

Members labelled(const Data& data, std::vector<std::string>& notes) {
  Members members =
      where(data, data.all(), [](const Sample& sample) { return !sample.label.empty(); });
  if (members.empty()) {
    throw Error(
        "the data has no labels; put the files in one folder a class, or list them in a "
        "manifest with a `label` column");
  }
  if (members.size() < data.samples.size()) {
    notes.push_back(fmt::format("{} samples have no label, and are left out.",
                                data.samples.size() - members.size()));
  }
  return members;
}

/// The members' objects, sorted into classes. An object that is its class's only one cannot be
/// tested, since the class would then be missing from training.
struct ObjectsByClass {
  std::vector<int> group_of;
  std::vector<std::vector<int>> testable_by_class;
  int testable = 0;

  ObjectsByClass(const Data& data, const Members& members, std::vector<std::string>& notes)
      : group_of(data.groups(members)) {
    std::map<std::string, std::vector<int>> by_class;
    for (int i = 0, seen = 0; i < std::ssize(members); ++i) {
      if (group_of[i] == seen) by_class[data.samples[members[i]].label].push_back(seen++);
    }
    std::set<std::string> lone;
    for (auto& [label, groups] : by_class) {
      if (groups.size() == 1) {
        lone.insert(label);
        continue;
      }
      testable += static_cast<int>(groups.size());
      testable_by_class.push_back(std::move(groups));
    }
    if (testable == 0) {
      throw Error(
          fmt::format("no class has two objects ({}), so none can be both trained and tested; "
                      "add objects, or give --test-data",
                      listed(lone)));
    }
    if (!lone.empty()) {
      notes.push_back(
          fmt::format("These classes have too few objects (one each) to be tested, and are "
                      "only trained on: {}.",
                      listed(lone)));
    }
  }

  Split holding_out(const Members& members, const std::set<int>& groups) const {
    Split split;
    for (std::size_t i = 0; i < members.size(); ++i) {
      (groups.contains(group_of[i]) ? split.test : split.train).push_back(members[i]);
    }
    return split;
  }
};

std::string by_what(const Data& data, const Members& members) {
  const bool has_groups =
      !where(data, members, [](const Sample& each) { return !each.group.empty(); }).empty();
  return has_groups ? "by object" : "with each file as its own object";
}

/// Each round holds out a share of every class's objects, at least one, and goes through them all.
Splits leave_one_object_out(const Data& data, const Members& members, int rounds,
                            std::uint64_t seed) {
  Splits result;
  ObjectsByClass objects(data, members, result.notes);
  Random random(seed);
  for (std::vector<int>& groups : objects.testable_by_class) random.shuffle(groups);
  for (int round = 0; round < rounds; ++round) {
    std::set<int> held_out;
    for (const std::vector<int>& groups : objects.testable_by_class) {
      for (std::size_t i = round % groups.size(); i < groups.size(); i += rounds)
        held_out.insert(groups[i]);
    }
    result.splits.push_back(objects.holding_out(members, held_out));
  }
  result.protocol =
      fmt::format("{} rounds of leave-one-object-out, {}", rounds, by_what(data, members));
  return result;
}

Splits own_split(const Data& data, const Members& members, bool as_it_is) {
  const auto side = [&](Side wanted) {
    return where(data, members, [&](const Sample& sample) { return sample.split == wanted; });
  };
  Split split{side(Side::train), side(Side::test)};
  if (split.train.empty() || split.test.empty()) {
    throw Error(
        "the data has no labelled train and test sides; use train/ and test/ folders, a "
        "`split` column or --test-data");
  }
  Splits result{.protocol = "the data's own split"};
  if (const std::size_t rest = side(Side::unassigned).size(); rest > 0) {
    result.notes.push_back(
        fmt::format("{} samples are on neither side of the split, and are left out.", rest));
  }
  std::set<std::string> tested, shared;
  for (const std::uint32_t member : split.test) tested.insert(data.samples[member].group);
  for (const std::uint32_t member : split.train) {
    const std::string& group = data.samples[member].group;
    if (!group.empty() && tested.contains(group)) shared.insert(group);
  }
  if (!shared.empty() && as_it_is) {
    result.notes.push_back(
        fmt::format("These objects are on both sides of the split, so the score is "
                    "not one for unseen objects: {}.",
                    listed(shared)));
  } else if (!shared.empty()) {
    constexpr std::string_view advice =
        "To keep the split as it is, set evaluation.protocol=split.";
    split.train =
        where(data, split.train, [&](const Sample& each) { return !shared.contains(each.group); });
    if (split.train.empty())
      throw Error(fmt::format("every training object is also a test object. {}", advice));
    result.notes.push_back(
        fmt::format("These objects are on both sides of the split, and are not trained "
                    "on: {}. {}",
                    listed(shared), advice));
  }
  result.splits.push_back(std::move(split));
  return result;
}

Splits by_protocol(const Data& data, const Members& members, const EvaluationSpec& spec,
                   std::uint64_t seed) {
  using enum EvaluationSpec::Protocol;
  const auto has = [&](Side side) {
    return std::ranges::any_of(members,
                               [&](std::uint32_t i) { return data.samples[i].split == side; });
  };
  if (spec.protocol == trials) return trial_splits(data, members, spec.trials);
  if (spec.protocol == split ||
      (spec.protocol == automatic && has(Side::train) && has(Side::test))) {
    return own_split(data, members, spec.protocol == split);
  }
  const int count = spec.folds.value_or(default_folds);
  return spec.protocol == leave_one_object_out
             ? descry::leave_one_object_out(data, members, count, seed)
             : group_folds(data, members, count, seed);
}

}  // namespace

Splits group_folds(const Data& data, const Members& members, int folds, std::uint64_t seed) {
  Splits result;
  const ObjectsByClass objects(data, members, result.notes);
  folds = std::min(folds, objects.testable);
  std::vector<int> labels, groups;
  for (int label = 0; label < std::ssize(objects.testable_by_class); ++label) {
    std::ranges::copy(objects.testable_by_class[label], std::back_inserter(groups));
    labels.resize(groups.size(), label);
  }
  const std::vector<int> fold_of = stratified_folds(labels, groups, folds, seed);
  std::vector<std::set<int>> held_out(folds);
  for (std::size_t i = 0; i < groups.size(); ++i) held_out[fold_of[i]].insert(groups[i]);
  for (const std::set<int>& fold : held_out)
    result.splits.push_back(objects.holding_out(members, fold));
  result.protocol = fmt::format("{} stratified folds, {}", folds, by_what(data, members));
  return result;
}

Splits make_splits(const Data& data, const EvaluationSpec& spec, bool separate_test_data,
                   std::uint64_t seed) {
  std::vector<std::string> notes;
  const Members members = labelled(data, notes);
  Splits result =
      separate_test_data ? own_split(data, members, true) : by_protocol(data, members, spec, seed);
  if (separate_test_data) result.protocol = "a separate test set";
  std::ranges::copy(notes, std::back_inserter(result.notes));
  return result;
}

Splits test_only_split(const Data& data) {
  Splits result;
  const Members members = labelled(data, result.notes);
  const Members tested =
      where(data, members, [](const Sample& each) { return each.split == Side::test; });
  result.protocol =
      tested.empty() ? "a trained model on all samples" : "a trained model on the data's test side";
  if (tested.empty()) {
    result.notes.emplace_back(
        "This score is honest only if the model was not trained on these objects.");
  }
  result.splits.push_back({{}, tested.empty() ? members : tested});
  return result;
}

Members training_members(const Data& data) {
  const auto is_training = [](const Sample& sample) { return sample.split != Side::test; };
  Members members = where(data, data.all(), is_training);
  if (members.empty()) members = data.all();
  const Members known =
      where(data, members, [](const Sample& each) { return !each.label.empty(); });
  return known.empty() ? members : known;
}

}  // namespace descry
