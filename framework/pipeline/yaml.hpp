#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <descry/setting.hpp>

namespace descry {

/// Reads YAML into a tree that knows its positions. The first `skipped` bytes count as blanks.
Setting parse_yaml(Document document, std::size_t skipped = 0);
Setting read_yaml(const std::filesystem::path& path);

/// A map's entries; nothing at all counts as an empty map. `what` names it in the error.
const std::vector<Setting>& entries_of(const Setting& setting, const std::string& what);
/// A list's elements; one text counts as a list of one.
std::vector<Setting> elements_of(const Setting& setting);
const std::string& text_of(const Setting& setting, const std::string& what);
int integer_of(const Setting& setting, const std::string& what, int lowest, int highest);
/// The entry's key in lower case, which must be one of `known`.
std::string keyword_of(const Setting& entry, const std::string& what,
                       const std::vector<std::string>& known);
/// The text in lower case, which must be one of `known`.
std::string choice_of(const Setting& setting, const std::string& what,
                      const std::vector<std::string>& known);
bool is_skip(const Setting& setting);

}  // namespace descry
