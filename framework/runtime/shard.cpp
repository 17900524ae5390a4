#include "runtime/shard.hpp"

#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/instruction_set.hpp>

namespace descry {

namespace fs = std::filesystem;

bool RunFolder::exists() const {
  std::error_code absent;
  return fs::is_symlink(path_ / "instruction-set", absent);
}

void RunFolder::pin_instruction_set() const {
  // Making a link either succeeds or finds one there, even on a network file system.
  fs::create_directories(path_);
  std::error_code already_there;
  fs::create_symlink(instruction_set(), path_ / "instruction-set", already_there);
  const std::string pinned = fs::read_symlink(path_ / "instruction-set");
  try {
    use_instruction_set(pinned);
  } catch (const Error& error) {
    throw Error(
        fmt::format("the run in {} uses {}, and {}; start it in a new folder with an "
                    "--instruction-set that every machine has",
                    path_.string(), pinned, error.what()));
  }
}

void RunFolder::record(std::uint64_t run, std::size_t sample, const Failure& failure) const {
  const std::string bytes = to_bytes(std::pair(sample, failure));
  write_file(path_ / fmt::format("failed-{:016x}/{:016x}.failure", run, hash_bytes(bytes)), bytes,
             Durability::synced);
}

std::vector<std::pair<std::size_t, Failure>> RunFolder::failures(std::uint64_t run) const {
  std::vector<std::pair<std::size_t, Failure>> failures;
  std::error_code none_yet;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(path_ / fmt::format("failed-{:016x}", run), none_yet)) {
    if (entry.path().extension() != ".failure") continue;
    failures.push_back(from_bytes<std::pair<std::size_t, Failure>>(read_file(entry)));
  }
  return failures;
}

std::vector<std::string> Shard::share(const std::string& phase, std::uint64_t key,
                                      const std::function<std::string()>& work) const {
  const auto marker = [&](std::size_t shard) {
    return folder.path() /
           fmt::format("done-{:016x}/{}-of-{}", digest(phase, key), shard + 1, count);
  };
  if (!fs::exists(marker(index))) write_file(marker(index), work(), Durability::synced);
  std::vector<std::string> returned;
  for (std::size_t shard = 0; shard < count; ++shard) {
    if (fs::exists(marker(shard))) returned.push_back(read_file(marker(shard)));
  }
  if (returned.size() < count) throw Paused{phase, count - returned.size()};
  return returned;
}

}  // namespace descry
