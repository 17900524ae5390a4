#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <descry/files.hpp>
#include <descry/text.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/session.hpp"
#include "registry/installation.hpp"

namespace descry {
namespace {

namespace fs = std::filesystem;

std::string replaced(std::string text, std::string_view old, const std::string& by) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += by.size()) {
    text.replace(at, old.size(), by);
  }
  return text;
}

/// "height_profile" becomes "HeightProfile".
std::string camel_case(const std::string& name) {
  std::string result;
  bool starts_word = true;
  for (const char c : lower_case(name)) {
    if (c != '_' && c != '-') result += starts_word ? static_cast<char>(std::toupper(c)) : c;
    starts_word = c == '_' || c == '-';
  }
  return result;
}

void check_plugin_name(const std::string& name, Registry& registry) {
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; };
  if (name.empty() || name.size() > 48 || !std::isalpha(static_cast<unsigned char>(name[0])) ||
      !std::ranges::all_of(name, is_allowed)) {
    throw UsageError(fmt::format(
        "\"{}\" cannot name a plugin; use a letter, then up to 47 letters, digits, _ and -", name));
  }
  // Words of CMake, of YAML and of the pipeline language.
  const std::set<std::string> reserved{"all",  "clean", "help",  "install", "package",
                                       "test", "null",  "model", "skip"};
  if (reserved.contains(lower_case(name)) || registry.has(lower_case(name))) {
    throw UsageError(
        fmt::format("the name \"{0}\" is taken; choose another, such as my_{0}", name));
  }
}

fs::path example_of(const std::string& kind, const fs::path& examples) {
  std::string wanted = replaced(lower_case(kind), "_", "-");
  if (wanted == "descriptor") wanted = "global";
  if (wanted == "global" || wanted == "local") wanted += "-descriptor";
  std::set<std::string> kinds;
  for (const fs::directory_entry& entry : fs::directory_iterator(examples)) {
    if (entry.is_directory()) kinds.insert(entry.path().filename());
  }
  if (kinds.contains(wanted)) return examples / wanted;
  throw UsageError(fmt::format("there is no kind \"{}\"; the kinds are {}", kind,
                               joined({kinds.begin(), kinds.end()})));
}

/// An example's files are STAGE.cpp and STAGE_test.cpp.
std::string stage_of_example(const fs::path& example) {
  for (const fs::directory_entry& entry : fs::directory_iterator(example)) {
    std::string stem = entry.path().stem();
    if (entry.path().extension() == ".cpp" && !stem.ends_with("_test")) return stem;
  }
  throw Error(example.string() + " holds no stage; install Descry again");
}

}  // namespace

void commands::plugin_new(const Arguments& arguments) {
  const fs::path folder = (fs::path(arguments.name) / "").parent_path();
  const std::string name = folder.filename();
  Registry registry = load_registry(arguments);
  check_plugin_name(name, registry);
  const fs::path share = builtin_pipeline_folder().parent_path();
  const fs::path example = example_of(arguments.kind, share / "examples");
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw UsageError(folder.string() + " exists already; choose another name, or remove it");
  }

  const std::string old = stage_of_example(example);
  const auto renamed = [&](std::string text) {
    text = replaced(replaced(text, camel_case(old), camel_case(name)), old, "@NAME@");
    text = replaced(text, "@DATA@", fs::exists(example / "data") ? " --data data" : "");
    return replaced(replaced(text, "@NAME@", name), "@PREFIX@", share.parent_path().parent_path());
  };
  std::set<std::string> files;
  for (const fs::path& origin : {share / "template", example}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(origin)) {
      if (entry.is_directory()) continue;
      const fs::path file = folder / renamed(entry.path().lexically_relative(origin));
      write_file(file, renamed(read_file(entry.path())));
      files.insert(file);
    }
  }
  if (arguments.json)
    return print_json({{"folder", folder.string()}, {"stage", name}, {"files", files}});
  print(fmt::format("Made {0}. The stage is in {1}.cpp. Next:\n\n  cd {0}\n",
                    printable(folder.string()), name) +
        renamed("  cmake -B build && cmake --build build\n"
                "  descry plugin test build/@NAME@.so@DATA@\n"
                "  descry compare study.yaml\n"));
}

}  // namespace descry
