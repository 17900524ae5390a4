#include <malloc.h>

#include <optional>

#include <tbb/global_control.h>

#include <descry/instruction_set.hpp>
#include <descry/text.hpp>

#include "cli/cluster.hpp"
#include "cli/command_line.hpp"
#include "cli/console.hpp"
#include "cli/signals.hpp"

namespace descry {
namespace {

Usage usage_of(const CLI::App& app, const std::string& name) {
  Usage usage{name, app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    Usage::Option& described = usage.options.emplace_back(
        Usage::Option{.value = option->get_expected_min() > 0 ? option->get_type_name() : "",
                      .help = option->get_description(),
                      .is_required = option->get_required(),
                      .is_common = option->get_group() == Usage::common_group});
    for (const std::string& each : option->get_snames()) described.names.push_back("-" + each);
    for (const std::string& each : option->get_lnames()) described.names.push_back("--" + each);
    if (described.names.empty()) described.value = option->get_name();
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    usage.commands.push_back(usage_of(*command, name + " " + command->get_name()));
  }
  return usage;
}

/// The command that the words name. Of a wrong one, CLI11 would only say that it was not expected.
const Usage& command_named(const Usage& usage, std::span<const std::string> words) {
  if (usage.commands.empty() || words.empty() || words[0].starts_with('-')) return usage;
  std::vector<std::string> names;
  for (const Usage& command : usage.commands) {
    if (command.last_word() == words[0]) return command_named(command, words.subspan(1));
    names.push_back(command.last_word());
  }
  throw UsageError("there is no command \"" + words[0] + "\"" + suggestion(words[0], names));
}

std::string explained(const CLI::App& app, const Usage& command, const CLI::ParseError& error) {
  std::vector<std::string> options;
  for (const Usage::Option& option : command.options) {
    if (!option.names.empty()) options.push_back(option.names.back());
  }
  for (const std::string& extra : app.remaining(true)) {
    if (!extra.starts_with("--")) continue;
    const std::string name = extra.substr(0, extra.find('='));
    return "`" + command.name + "` has no option " + name + suggestion(name, options);
  }
  return error.what() + ("; see `" + command.name + " --help`");
}

int run_command(int argc, char** argv) {
  CommandLine line;
  line.arguments.words.assign(argv + 1, argv + argc);
  line.arguments.usage = usage_of(line.app, "descry");
  const Usage& command = command_named(line.arguments.usage, line.arguments.words);
  try {
    line.app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return line.app.exit(error);
    throw UsageError(explained(line.app, command, error));
  }
  if (!line.chosen) throw UsageError(line.app.help());

  const Arguments& arguments = line.arguments;
  std::optional<tbb::global_control> thread_limit;
  if (arguments.threads > 0)
    thread_limit.emplace(tbb::global_control::max_allowed_parallelism, arguments.threads);
  if (!arguments.instruction_set.empty()) use_instruction_set(arguments.instruction_set);
  (!arguments.shard.empty()    ? run_shard
   : arguments.slurm_tasks > 0 ? submit_to_slurm
                               : line.chosen)(arguments);
  return 0;
}

}  // namespace
}  // namespace descry

int main(int argc, char** argv) try {
  // Freed memory is kept for the next cloud, since fresh pages cost more than most stages.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  descry::handle_signals();
  return descry::run_command(argc, argv);
} catch (const descry::UsageError& error) {
  descry::tell(error.what());
  return 2;
} catch (const std::exception& error) {
  descry::tell(error.what());
  return 1;
}
