#include <algorithm>
#include <unordered_map>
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
  if (cell.starts_with('#')) cell = trimmed(cell.substr(1));  // As NumPy writes a header.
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

  std::size_t path_column() const { return std::ranges::find(names, "path") - names.begin(); }

  /// Reads past any titles.
  static std::optional<ManifestHeader> find(Lines& lines) {
    std::vector<std::string_view> cells;
    while (lines.next_or_comment()) {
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
      if (best.names.empty() || (best.names.size() == 1 && lines.line().starts_with('#'))) continue;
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

/// All that a row says but its path.
Sample sample_in(const std::vector<std::string_view>& cells, const ManifestHeader& header,
                 const Lines& lines) {
  if (cells.size() > header.names.size()) {
    throw lines.error(fmt::format("{} cells under {} columns; put a text with a '{}' in quotes",
                                  cells.size(), header.names.size(), header.separator));
  }
  Sample sample;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string& column = header.names[i];
    std::string text = cell_text(cells[i]);
    if (text.empty() || column.empty() || column == "path") continue;
    if (column == "label" || column == "group") {
      if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
        throw lines.error(
            "the " + column +
            " holds a line break or another control character; is a quote left open?");
      }
      (column == "label" ? sample.label : sample.group) = std::move(text);
    } else if (column == "split") {
      const auto split = split_named(text);
      if (!split)
        throw lines.error("split must be train, test or validation, not " + quoted_word(text));
      sample.attributes.set(column, *split);
    } else {
      if (number_in(text)) std::ranges::replace(text, ',', '.');
      sample.attributes.set(column, std::move(text));
    }
  }
  return sample;
}

/// "Mug" beside "mug" would silently split a class, or put one object on both sides of a split.
class Spellings {
 public:
  void check(const std::string& name, const Lines& lines) {
    if (name.size() < 2) return;  // Letters may well be classes in both cases.
    const std::string key = lower_case(name.substr(0, name.find_last_not_of('.') + 1));
    const std::string& first = first_.try_emplace(key, name).first->second;
    if (first == name) return;
    throw lines.error(fmt::format(
        "\"{}\" is \"{}\" above; spell them alike, or give them clearly different names", name,
        first));
  }

 private:
  std::unordered_map<std::string, std::string> first_;
};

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
  const std::size_t column = header->path_column();
  std::vector<std::string_view> cells;
  while (cells.empty() && lines.next_or_comment()) lines.take_cells(header->separator, cells);
  return std::ranges::count(header->names, "label") > std::ranges::count(header->names, "z") ||
         (column < cells.size() && format_of(cell_text(cells[column])));
}

Listing read_manifest(std::string_view text, const std::filesystem::path& folder) {
  Lines lines(text);
  const auto header = ManifestHeader::find(lines);
  if (!header) throw Error("a manifest needs a column named path");
  for (const char* name : {"path", "label", "group", "split"}) {
    if (std::ranges::count(header->names, name) > 1) {
      throw lines.error(fmt::format("two columns are named {}", name));
    }
  }

  Listing listing{.layout = "manifest"};
  const std::filesystem::path root = std::filesystem::absolute(folder / ".").lexically_normal();
  const std::size_t path_column = header->path_column();
  std::unordered_set<std::string> listed;
  Spellings labels, groups;
  std::vector<std::string_view> cells;
  while (lines.next_or_comment()) {
    lines.take_cells(header->separator, cells);
    if (cells.empty() || std::ranges::equal(cells, header->names, {}, column_name)) continue;
    std::string path = path_column < cells.size() ? cell_text(cells[path_column]) : "";
    std::ranges::replace(path, '\\', '/');
    const std::string file = (root / path).lexically_normal();
    if (std::error_code cause; !std::filesystem::is_regular_file(file, cause)) {
      if (cells[0].starts_with('#')) continue;  // A comment, since it names no file.
      throw lines.error(path.empty() ? "the path is empty"
                                     : "there is no file " + file +
                                           "; paths start from the manifest's folder");
    }
    if (!listed.insert(file).second) throw lines.error(file + " is listed twice");
    Sample& sample = listing.samples.emplace_back(sample_in(cells, *header, lines));
    sample.locator = file;
    labels.check(sample.label, lines);
    groups.check(sample.group, lines);
  }
  if (listing.samples.empty()) throw Error("the manifest lists no files");
  name_samples(listing.samples, root);
  assign_sides(listing);
  return listing;
}

}  // namespace descry
