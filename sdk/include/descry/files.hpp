#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace descry {

/// The bytes of a file. Fails, naming the file, if it is unreadable or longer than `limit`.
std::string read_file(const std::filesystem::path& path, std::uintmax_t limit = UINTMAX_MAX);

/// Whether a file must outlive a power cut, or can be made again.
enum class Durability { synced, unsynced };

/// Writes the whole file or leaves things as they were, and makes the folders above it.
void write_file(const std::filesystem::path& path, std::string_view bytes,
                Durability durability = Durability::unsynced);

}  // namespace descry
