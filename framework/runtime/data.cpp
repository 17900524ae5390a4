#include "runtime/data.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "runtime/stopwatch.hpp"

namespace descry {
namespace {

/// Ids name the files that `--save` writes, so they must be distinct and stay inside a folder.
void check_ids(const std::vector<Sample>& samples, const Stage& source) {
  if (samples.empty()) throw Error(fmt::format("{} has no samples", source.type().name));
  std::unordered_set<std::string_view> ids(samples.size());
  for (const Sample& sample : samples) {
    const std::string path = "/" + sample.id + "/";
    if (path.find("//") != std::string::npos || path.find("/../") != std::string::npos) {
      throw Error(fmt::format("the sample id \"{}\" is not a path below the data", sample.id));
    }
    if (!ids.insert(sample.id).second) {
      throw Error(fmt::format("two samples have the id \"{}\"", sample.id));
    }
  }
}

}  // namespace

Data Data::from(const std::vector<Stage>& sources, bool last_is_test) {
  struct Origin {
    std::size_t source = 0;
    Sample sample;
  };
  auto origins = std::make_shared<std::vector<Origin>>();
  Data data;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    const Stopwatch stopwatch;
    Listing listing = sources[source].list();
    data.listing_seconds += stopwatch.seconds();
    check_ids(listing.samples, sources[source]);
    data.passed_over += listing.passed_over.size();
    data.samples.reserve(data.samples.size() + listing.samples.size());
    origins->reserve(data.samples.capacity());
    for (Sample& sample : listing.samples) {
      Sample& listed = data.samples.emplace_back(sample);
      if (last_is_test) listed.split = source + 1 == sources.size() ? Side::test : Side::train;
      data.source_of.push_back(source);
      origins->push_back({source, std::move(sample)});
    }
  }
  data.load = [=](std::size_t i, std::uint64_t* fingerprint) {
    return sources[(*origins)[i].source].load((*origins)[i].sample, fingerprint);
  };
  data.fingerprint = [=](std::size_t i) {
    return sources[(*origins)[i].source].fingerprint((*origins)[i].sample);
  };
  return data;
}

Members Data::all() const {
  Members members(samples.size());
  std::iota(members.begin(), members.end(), 0);
  return members;
}

std::vector<int> Data::groups(const Members& members) const {
  std::unordered_map<std::string_view, int> numbers;
  std::vector<int> result;
  result.reserve(members.size());
  int count = 0;
  for (const std::uint32_t member : members) {
    const std::string& group = samples[member].group;
    result.push_back(group.empty() ? count : numbers.try_emplace(group, count).first->second);
    if (result.back() == count) ++count;
  }
  return result;
}

std::vector<std::string> Data::classes(const Members& members) const {
  std::set<std::string_view> names;
  for (const std::uint32_t member : members) names.insert(samples[member].label);
  return {names.begin(), names.end()};
}

int class_index(const std::vector<std::string>& classes, const std::string& name) {
  const auto found = std::ranges::lower_bound(classes, name);
  return found != classes.end() && *found == name ? static_cast<int>(found - classes.begin()) : -1;
}

}  // namespace descry
