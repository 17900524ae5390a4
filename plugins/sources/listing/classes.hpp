#pragma once

#include <map>
#include <string>

#include <descry/sample.hpp>
#include <descry/setting.hpp>

namespace descry {

/// The parameter `classes`: which classes to keep, and under which names.
class ClassChoice {
 public:
  explicit ClassChoice(const Setting& setting);

  /// Fails if the listing lacks a class that was named.
  void require_all(const Listing& listing) const;
  void apply(Listing& listing) const;

 private:
  void add(const Setting& classes, const std::string& merged_name);

  /// From a class of the data to its label.
  std::map<std::string, std::string> labels_;
  bool keeps_others_ = false;
};

}  // namespace descry
