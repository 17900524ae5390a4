#include "listing/listing.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include <descry/text.hpp>

namespace descry {

std::string start_of(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return {};  // A pipe would block.
  std::string start(8192, '\0');
  std::ifstream stream(file, std::ios::binary);
  start.resize(stream.read(start.data(), std::ssize(start)).gcount());
  return start;
}

Sample sample_at(std::string_view name, std::string locator) {
  const std::size_t dot = name.find_last_of("./");
  if (dot != std::string_view::npos && dot > 0 && name[dot] == '.') name = name.substr(0, dot);
  return {.id = std::string(name), .locator = std::move(locator)};
}

std::optional<std::string> split_named(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "train" || lower == "training") return "train";
  if (lower == "test" || lower == "testing") return "test";
  if (lower == "val" || lower == "valid" || lower == "validation") return "validation";
  return std::nullopt;
}

void assign_sides(Listing& listing) {
  const auto in_split = [](std::string_view name) {
    return [name](const Sample& sample) {
      const std::string* split = sample.attributes.find("split");
      return split && *split == name;
    };
  };
  const bool has_test = std::ranges::any_of(listing.samples, in_split("test"));
  for (Sample& sample : listing.samples) {
    if (!sample.attributes.find("split")) continue;
    sample.split = in_split(has_test ? "test" : "validation")(sample) ? Side::test : Side::train;
  }
  if (std::ranges::any_of(listing.samples, in_split("validation"))) {
    listing.layout += has_test ? ", training on validation too" : ", testing on validation";
  }
}

void put_in_order(Listing& listing) {
  std::vector<Sample>& samples = listing.samples;
  // A folder's samples mostly come in order already.
  if (!std::ranges::is_sorted(samples, natural_less, &Sample::id)) {
    std::ranges::stable_sort(samples, natural_less, &Sample::id);
  }
  const auto twin = std::ranges::adjacent_find(samples, {}, &Sample::id);
  if (twin != samples.end()) {
    throw Error(fmt::format("{} and {} would share the sample id \"{}\"; rename or remove one",
                            twin[0].locator, twin[1].locator, twin->id));
  }
}

}  // namespace descry
