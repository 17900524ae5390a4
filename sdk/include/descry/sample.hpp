#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <descry/value.hpp>

namespace descry {

/// Named facts about a sample, such as `pan` or `frame`. The label is never among them.
struct Attributes {
  std::vector<std::pair<std::string, std::string>> entries;

  const std::string* find(std::string_view name) const;
  std::optional<double> number(std::string_view name) const;
  void set(std::string_view name, std::string value);
  void set(std::string_view name, double value);

  void fields(auto& archive) { archive(entries); }
};

enum class Side : std::uint8_t { unassigned, train, test };

/// A sample as a source lists it, before anything is loaded.
struct Sample {
  /// Unique in its source; a relative path with `/` between its parts.
  std::string id;
  /// Empty when unknown.
  std::string label;
  /// The physical object that this is a view of. Empty when each sample is its own.
  std::string group;
  /// Its side in the data's own split.
  Side split = Side::unassigned;
  Attributes attributes;
  /// Whatever the source needs to find it again, such as a file name.
  std::string locator;
};

struct Listing {
  struct PassedOver {
    std::string path, reason;
  };

  std::vector<Sample> samples;
  /// How the data was understood, such as "<class>/<object>/<file>".
  std::string layout;
  std::vector<PassedOver> passed_over;
};

/// One part of a sample, as a splitter returns it. Its attributes are added to its parent's.
template <class T>
struct Child {
  T value;
  Attributes attributes = {};
};

template <class T>
using Children = std::vector<Child<T>>;

}  // namespace descry
