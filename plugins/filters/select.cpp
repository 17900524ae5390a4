#include <algorithm>

#include <fmt/core.h>

#include <descry/plugin.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

struct Select {
  std::string attribute = "pan";
  std::vector<std::string> values;
  std::optional<double> min, max, every;
  double offset = 0, tolerance = 0.001;

  static void declare(Declaration<Select>& stage) {
    stage.filter("select",
                 "Keeps the samples whose attribute meets every condition given, and skips the "
                 "others. With `when: train` it thins out the training views.");
    stage.parameter("attribute", &Select::attribute,
                    "Such as pan, tilt, frame, or a column of the manifest.");
    stage.parameter("values", &Select::values, "Keep only these values.");
    stage.parameter("min", &Select::min, "Lowest value to keep.");
    stage.parameter("max", &Select::max, "Highest value to keep.");
    stage.parameter("every", &Select::every, "Keep only the offset plus multiples of this.")
        .above(0);
    stage.parameter("offset", &Select::offset, "Where `every` starts.");
    stage
        .parameter("tolerance", &Select::tolerance,
                   "How far a number may lie from one that `values` or `every` asks for.")
        .at_least(0);
  }

  void validate() const {
    if (min && max && *min > *max) throw Error("min is above max, so nothing would be kept");
  }

  bool accepts(const std::string& text) const {
    const std::optional<double> number = to_number(text);
    const auto matches = [&](const std::string& value) {
      const std::optional<double> wanted = to_number(value);
      return number && wanted ? std::abs(*number - *wanted) <= tolerance : value == text;
    };
    if (!values.empty() && std::ranges::none_of(values, matches)) return false;
    if (!min && !max && !every) return true;
    if (!number) {
      throw Error(fmt::format("its {} is \"{}\", but min, max and every need a number; use values",
                              attribute, text));
    }
    return *number >= min.value_or(*number) && *number <= max.value_or(*number) &&
           (!every || std::abs(std::remainder(*number - offset, *every)) <= tolerance);
  }

  Children<Cloud> operator()(const Cloud& cloud, const Attributes& attributes) const {
    const std::string* text = attributes.find(attribute);
    if (!text) {
      std::vector<std::string> names;
      names.reserve(attributes.entries.size());
      for (const auto& entry : attributes.entries) names.push_back(entry.first);
      throw Error(fmt::format(
          "this needs views with a known \"{0}\", and the data has {1}; give a manifest with a "
          "\"{0}\" column, views from render_views, or the built-in data",
          attribute, names.empty() ? "no attributes" : "only " + joined(names)));
    }
    if (!accepts(*text)) return {};
    return {{cloud}};
  }
};

DESCRY_STAGE(Select)

}  // namespace
}  // namespace descry
