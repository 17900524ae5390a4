#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <descry/error.hpp>

namespace descry {

/// A pipeline file, or the text of a command-line option.
struct Document {
  std::string name;
  std::string text;
  /// What relative paths in it are relative to.
  std::string folder;
};

/// A position in a document, counted from 1.
struct Place {
  std::shared_ptr<const Document> document;
  int line = 0, column = 0;

  /// The message behind "file:line:column: ", then the line with a caret under the column.
  UsageError error(const std::string& message) const;
};

/// A piece of a pipeline as it was written: nothing, a text, a list or a map.
struct Setting {
  enum class Form { empty, text, list, map };

  Form form = Form::empty;
  std::string text;
  /// A list's elements, or a map's values in written order.
  std::vector<Setting> items;
  Place place;
  /// Set on the values of a map.
  std::string key;
  Place key_place;

  static Setting of(std::string text);
  static Setting list(std::vector<Setting> items = {});
  static Setting map();

  const Setting* find(std::string_view name) const;
  /// Adds a value to a map, or replaces the one with its key.
  void set(std::string name, Setting value);
  /// On one line, as YAML that reads back the same.
  std::string yaml() const;
};

}  // namespace descry
