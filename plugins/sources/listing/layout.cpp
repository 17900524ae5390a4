#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <descry/text.hpp>

#include "listing/listing.hpp"

namespace descry {
namespace {

/// The folders that hold samples, directly or below.
struct FolderTree {
  std::map<std::string, FolderTree> folders;
  /// Indices of the samples that lie right here.
  std::vector<std::size_t> files;

  void add(std::string_view id, std::size_t index) {
    const std::size_t slash = id.find('/');
    if (slash == std::string_view::npos) return files.push_back(index);
    folders[std::string(id.substr(0, slash))].add(id.substr(slash + 1), index);
  }

  std::size_t depth() const {
    std::size_t deepest = 0;
    for (const auto& [name, folder] : folders) deepest = std::max(deepest, 1 + folder.depth());
    return deepest;
  }

  std::size_t samples() const {
    std::size_t count = files.size();
    for (const auto& [name, folder] : folders) count += folder.samples();
    return count;
  }

  /// Whether its folders are the sides of a split. Among cars and planes, "train" is a class.
  bool is_split() const {
    std::multiset<std::string> splits;
    for (const auto& [name, folder] : folders) {
      if (const auto split = split_named(name)) splits.insert(*split);
    }
    return splits.size() > 1 || (splits.size() == 1 && folders.size() == 1);
  }

  /// Whether its one folder only wraps the data, as that of an unpacked archive does. Two levels
  /// could also be a lone class, whose objects are numbered or named after it.
  bool is_wrapper() const {
    if (folders.size() != 1 || is_split() || 2 * files.size() > samples()) return false;
    const auto& [name, inner] = *folders.begin();
    if (inner.depth() != 1) return inner.depth() > 1;
    return inner.folders.size() > 1 && !inner.is_split() &&
           std::ranges::none_of(inner.folders, [&outer = name](const auto& entry) {
             return entry.first.starts_with(outer) || std::isdigit(entry.first.back() & 255);
           });
  }
};

/// What the folders above a file say of it.
struct FolderMeaning {
  std::string label, group, split, pattern;
  /// Whether further folders name a class and an object.
  bool reads_names = true;
  /// Whether it lies beside the folders that hold the data.
  bool is_stray = false;
};

struct LayoutReader {
  Listing& listing;
  std::set<std::string> patterns;

  void read(const FolderTree& tree, const FolderMeaning& above) {
    const bool is_split = above.split.empty() && tree.is_split();
    FolderMeaning here = above;
    here.is_stray |=
        is_split || (above.reads_names && above.label.empty() && !tree.folders.empty());
    for (const std::size_t index : tree.files) apply(here, listing.samples[index]);

    for (const auto& [name, folder] : tree.folders) {
      FolderMeaning below = above;
      if (is_split && split_named(name)) {
        below.split = *split_named(name);
        below.pattern += "{train,test}/";
      } else if (is_split || !below.reads_names || !below.group.empty()) {
        below.reads_names = false;
        if (!below.pattern.ends_with(".../")) below.pattern += ".../";
      } else if (below.label.empty()) {
        below.label = name;
        below.pattern += "<class>/";
      } else {
        below.group = below.label + '/' + name;
        below.pattern += "<object>/";
      }
      read(folder, below);
    }
  }

  void apply(const FolderMeaning& meaning, Sample& sample) {
    // A stray cloud stays, without a label or a side. A stray table is more likely a list of names
    // or labels.
    constexpr std::array general_formats{".txt", ".csv", ".tsv", ".npy", ".bin"};
    if (meaning.is_stray) {
      const std::string extension = std::filesystem::path(sample.locator).extension();
      if (std::ranges::count(general_formats, lower_case(extension)) > 0) {
        listing.passed_over.push_back({sample.id + extension, "a table beside the data's folders"});
        return sample.id.clear();
      }
    }
    sample.label = meaning.label;
    sample.group = meaning.group;
    if (!meaning.split.empty()) sample.attributes.set("split", meaning.split);
    patterns.insert(meaning.pattern + "<file>");
  }
};

}  // namespace

void read_layout(Listing& listing) {
  FolderTree whole;
  for (std::size_t i = 0; i < listing.samples.size(); ++i) whole.add(listing.samples[i].id, i);

  LayoutReader reader{listing};
  FolderMeaning top;
  const FolderTree* tree = &whole;
  for (; tree->is_wrapper(); tree = &tree->folders.begin()->second) {
    for (const std::size_t index : tree->files) {
      reader.apply({.pattern = top.pattern, .is_stray = true}, listing.samples[index]);
    }
    top.pattern += tree->folders.begin()->first + '/';
  }
  // A few files beside class folders are strays; a few folders beside many files are not classes.
  top.reads_names = 2 * tree->files.size() <= tree->samples();
  reader.read(*tree, top);
  std::erase_if(listing.samples, [](const Sample& sample) { return sample.id.empty(); });
  listing.layout = joined({reader.patterns.begin(), reader.patterns.end()}, " and ");
  assign_sides(listing);
}

}  // namespace descry
