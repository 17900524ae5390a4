#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "listing/listing.hpp"
#include "readers/formats.hpp"
#include "readers/lines.hpp"

namespace descry {
namespace {

/// In lower case, with `_` between its words.
std::string column_name(std::string_view cell) {
  std::string name = lower_case(cell);
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

/// Gives a column the name that Descry knows it by, unless another has that name.
void rename_column(std::vector<std::string>& names, const std::string& name,
                   std::initializer_list<std::string_view> synonyms) {
  const auto found = std::ranges::find_first_of(names, synonyms);
  if (found != names.end() && std::ranges::count(names, name) == 0) *found = name;
}

struct ManifestHeader {
  char separator = ',';
  std::vector<std::string> names;

  /// Reads past any titles.
  static std::optional<ManifestHeader> find(Lines& lines) {
    std::vector<std::string_view> cells;
    while (lines.next()) {
      ManifestHeader best;
      for (const char separator : {',', ';', '\t', '|'}) {
        Lines(lines).take_cells(separator, cells);
        std::vector<std::string> names(cells.size());
        std::ranges::transform(cells, names.begin(), column_name);
        rename_column(names, "path", {"file", "filename", "file_name", "filepath", "file_path"});
        rename_column(names, "label", {"class", "category", "class_name"});
        if (std::ranges::count(names, "path") > 0 && names.size() > best.names.size()) {
          best = {separator, std::move(names)};
        }
      }
      if (best.names.empty()) continue;
      lines.take_cells(best.separator, cells);
      return best;
    }
    return std::nullopt;
  }
};

std::string cell_text(std::string_view cell) {
  // Spreadsheets keep the no-break spaces that come with pasted text.
  constexpr std::string_view no_break = "\u00a0";
  while (cell.starts_with(no_break)) cell = trimmed(cell.substr(no_break.size()));
  while (cell.ends_with(no_break)) cell = trimmed(cell.substr(0, cell.size() - no_break.size()));
  std::string text;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    text += cell[i];
    if (cell.substr(i).starts_with("\"\"")) ++i;
  }
  return text;
}

void set_cell(Sample& sample, const std::string& column, std::string text, const Lines& lines) {
  if (column == "path") {
    std::ranges::replace(text, '\\', '/');
    sample.locator = std::move(text);
  } else if (column == "label") {
    sample.label = std::move(text);
  } else if (column == "group") {
    sample.group = std::move(text);
  } else if (column == "split") {
    const auto split = split_named(text);
    if (!split)
      throw lines.error("split must be train, test or validation, not " + quoted_word(text));
    sample.attributes.set(column, *split);
  } else if (!column.empty()) {
    if (number_in(text)) std::ranges::replace(text, ',', '.');
    sample.attributes.set(column, std::move(text));
  }
}

/// Ids are paths under the manifest's folder, or under the nearest folder above it that holds all
/// the files, so that none leads out of a folder of results.
void name_samples(std::vector<Sample>& samples, const std::filesystem::path& folder) {
  std::string root = folder / "";
  for (const Sample& sample : samples) {
    while (!sample.locator.starts_with(root)) root.resize(root.rfind('/', root.size() - 2) + 1);
  }
  for (Sample& sample : samples) {
    sample.id = sample_at(std::string_view(sample.locator).substr(root.size()), {}).id;
  }
}

}  // namespace

bool is_manifest(std::string_view start) {
  Lines lines(start);
  const auto header = ManifestHeader::find(lines);
  if (!header) return false;
  // A cloud may have a title or a column that is called "file", but it lists no files under it.
  const auto column = std::ranges::find(header->names, "path") - header->names.begin();
  std::vector<std::string_view> cells;
  while (cells.empty() && lines.next()) lines.take_cells(header->separator, cells);
  return std::ranges::count(header->names, "label") > std::ranges::count(header->names, "z") ||
         (column < std::ssize(cells) && format_of(cell_text(cells[column])));
}

Listing read_manifest(std::string_view text, const std::filesystem::path& folder) {
  Lines lines(text);
  const auto header = ManifestHeader::find(lines);
  if (!header) throw Error("a manifest needs a column named path");
  const std::vector<std::string>& names = header->names;
  for (const char* name : {"path", "label", "group", "split"}) {
    if (std::ranges::count(names, name) > 1)
      throw lines.error(fmt::format("two columns are named {}", name));
  }

  Listing listing{.layout = "manifest"};
  const std::filesystem::path root = std::filesystem::absolute(folder / ".").lexically_normal();
  std::unordered_set<std::string> listed;
  std::vector<std::string_view> cells;
  while (lines.next()) {
    lines.take_cells(header->separator, cells);
    if (cells.empty() || std::ranges::equal(cells, names, {}, column_name)) continue;
    if (cells.size() > names.size()) {
      throw lines.error(fmt::format("{} cells under {} columns; put a text with a '{}' in quotes",
                                    cells.size(), names.size(), header->separator));
    }
    Sample& sample = listing.samples.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].find('\n') != std::string_view::npos &&
          (names[i] == "label" || names[i] == "group")) {
        throw lines.error("the " + names[i] + " runs over several lines; is a quote left open?");
      }
      if (!cells[i].empty()) set_cell(sample, names[i], cell_text(cells[i]), lines);
    }
    if (sample.locator.empty()) throw lines.error("the path is empty");
    sample.locator = (root / sample.locator).lexically_normal();
    std::error_code cause;
    if (!std::filesystem::is_regular_file(sample.locator, cause)) {
      throw lines.error("there is no file " + sample.locator +
                        "; paths start from the manifest's folder");
    }
    if (!listed.insert(sample.locator).second)
      throw lines.error(sample.locator + " is listed twice");
  }
  if (listing.samples.empty()) throw Error("the manifest lists no files");
  name_samples(listing.samples, root);
  assign_sides(listing);
  return listing;
}

}  // namespace descry
