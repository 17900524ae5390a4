#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <descry/sample.hpp>

namespace descry {

/// The first few thousand bytes of a file; none if it cannot be read.
std::string start_of(const std::filesystem::path& file);

/// A sample that has only its id and locator. `name` is its path under the data folder.
Sample sample_at(std::string_view name, std::string locator);

/// The cloud and mesh files under a folder. Plain PNG files count only `with_depth_images`.
Listing find_files(const std::filesystem::path& folder, bool with_depth_images);

/// Gives the samples of a folder the labels, groups and sides that their ids spell.
void read_layout(Listing& listing);

/// Whether a text that starts like this has a header with a `path` column.
bool is_manifest(std::string_view start);
/// The samples that a manifest's text names, relative to its folder. Errors give the line.
Listing read_manifest(std::string_view text, const std::filesystem::path& folder);

/// "train", "test" or "validation", for any usual spelling of them.
std::optional<std::string> split_named(std::string_view name);
/// Sets each side from the attribute `split`. Validation samples train, unless nothing else tests.
void assign_sides(Listing& listing);

/// Sorts by id, and fails if two samples share one.
void put_in_order(Listing& listing);

}  // namespace descry
