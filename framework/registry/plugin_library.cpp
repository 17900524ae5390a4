#include "registry/plugin_library.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <fmt/core.h>

#include <descry/abi.hpp>
#include <descry/files.hpp>

namespace descry {
namespace {

/// The loader would crash on a library that is cut short, so that is looked for first.
void check_is_whole_library(std::string_view bytes) {
  if (!bytes.starts_with(ELFMAG) || bytes.size() < sizeof(Elf64_Ehdr)) {
    throw Error("it is not a shared library; build plugins with descry_add_plugin");
  }
  Elf64_Ehdr header;
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize > bytes.size()) {
    throw Error("the file is cut short; build or copy it again");
  }
}

PluginDescriptor checked_descriptor(std::string_view bytes) {
  const PluginDescriptor ours;
  const void* found = memmem(bytes.data(), bytes.size(), ours.magic.data(), ours.magic.size());
  if (!found || bytes.end() - static_cast<const char*>(found) < std::ptrdiff_t{sizeof ours}) {
    throw Error("it is not a Descry plugin; one of its files must use DESCRY_PLUGIN");
  }
  PluginDescriptor theirs;
  std::memcpy(&theirs, found, sizeof theirs);
  if (theirs.abi != ours.abi) {
    throw Error(fmt::format(
        "it was built for SDK version {}, and this is version {}; rebuild it against this Descry",
        theirs.abi, ours.abi));
  }
  if (theirs.library_layout != ours.library_layout) {
    throw Error(
        "it was built with another C++ standard library or its debug mode; rebuild it "
        "with the one that Descry uses");
  }
  theirs.name.back() = theirs.version.back() = '\0';
  return theirs;
}

std::vector<StageType> stages_in(const std::filesystem::path& path) {
  using boost::dll::shared_library;
  static auto& never_unloaded = *new std::vector<shared_library>;
  try {
    // Binding every symbol now turns a missing one into an error here, and not a crash later.
    never_unloaded.emplace_back(path, boost::dll::load_mode::rtld_now);
    std::vector<StageType> stages;
    never_unloaded.back().get<void(std::vector<StageType>&)>("descry_stages")(stages);
    return stages;
  } catch (const std::system_error& error) {
    std::string_view reason = error.what();
    constexpr std::string_view lead = "(dlerror: ";
    if (const std::size_t at = reason.find(lead); at != std::string_view::npos) {
      reason = reason.substr(at + lead.size(), reason.rfind(')') - at - lead.size());
    }
    throw Error(
        fmt::format("it cannot be loaded ({}); link it with all that it uses, and install "
                    "those libraries",
                    reason));
  }
}

void check_declarations(const std::vector<StageType>& stages) {
  if (stages.empty()) throw Error("it has no stages; list them in DESCRY_PLUGIN");
  for (const StageType& stage : stages) {
    if (stage.name.empty()) {
      throw Error("one of its stages has no name; give it in declare(), as in stage.filter(...)");
    }
    for (const Parameter& parameter : stage.parameters) {
      for (const char* reserved : {"use", "from", "when", "before", "after"}) {
        if (parameter.name != reserved) continue;
        throw Error(
            fmt::format("stage \"{}\" has a parameter \"{}\", which is a word of the "
                        "pipeline language; rename it",
                        stage.name, reserved));
      }
    }
  }
}

}  // namespace

const Plugin& load_plugin(const std::filesystem::path& path) {
  static std::mutex mutex;
  static auto& loaded = *new std::map<std::filesystem::path, Plugin>;
  const std::scoped_lock lock(mutex);
  const std::filesystem::path file = std::filesystem::weakly_canonical(path);
  if (const auto known = loaded.find(file); known != loaded.end()) return known->second;

  const std::string bytes = read_file(file);
  check_is_whole_library(bytes);
  const PluginDescriptor descriptor = checked_descriptor(bytes);
  Plugin plugin{descriptor.name.data(), descriptor.version.data(), file, hash_bytes(bytes),
                stages_in(file)};
  check_declarations(plugin.stages);
  return loaded[file] = std::move(plugin);
}

std::uint64_t framework_build() {
  static const std::uint64_t build =
      digest(hash_bytes(read_file(boost::dll::symbol_location(hash_bytes))),
             hash_bytes(read_file(boost::dll::this_line_location())));
  return build;
}

}  // namespace descry
