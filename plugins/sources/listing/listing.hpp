#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <descry/sample.hpp>
#include <descry/setting.hpp>

namespace descry {

/// The cloud and mesh files under a folder in natural order, with their ids and locators.
/// PNG files count only `with_depth_images`.
Listing find_files(const std::filesystem::path& folder, bool with_depth_images);

/// Gives the samples of a folder the labels, groups and sides that their ids spell.
void read_layout(Listing& listing);

/// The side that a folder or a manifest's cell names, if it names one.
Side side_named(std::string_view name);

}  // namespace descry
