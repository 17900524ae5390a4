// The manual page and the shell's completion, from the declarations of the commands.

#include <fmt/core.h>

#include <descry/text.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"

namespace descry {
namespace {

std::vector<std::string> choices_of(const Usage::Option& option) {
  const std::size_t open = option.value.find('{');
  if (open == std::string::npos) return {};
  std::vector<std::string> choices(1);
  for (const char c : option.value.substr(open + 1, option.value.find('}') - open - 1)) {
    if (c == ',') choices.emplace_back();
    if (c != ',') choices.back() += c;
  }
  return choices;
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return escaped;
}

std::string options_roff(const Usage& command, bool common) {
  std::string text;
  for (const Usage::Option& option : command.options) {
    if (option.is_common != common) continue;
    const std::vector<std::string> choices = choices_of(option);
    const std::string value =
        choices.empty() ? option.value.substr(0, option.value.find(':')) : joined(choices, "|");
    text += fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}.\n", roff(joined(option.names)),
                        option.names.empty() ? "" : " ", roff(value), roff(option.help));
  }
  return text;
}

std::string commands_roff(const Usage& command) {
  std::string text;
  for (const Usage& each : command.commands) text += commands_roff(each);
  if (!text.empty()) return text;
  std::string title = command.name;
  for (const Usage::Option& option : command.options) {
    if (!option.names.empty()) continue;
    title += option.is_required ? " " + option.value : " [" + option.value + "]";
  }
  return fmt::format(".SS {}\n{}.\n{}", roff(title), roff(command.summary),
                     options_roff(command, false));
}

/// The branches of a `case` on "COMMAND:PREVIOUS WORD", the most particular first.
std::string completion_cases(const Usage& command) {
  std::string cases;
  std::vector<std::string> words, options{"--help"};
  for (const Usage& each : command.commands) {
    cases += completion_cases(each);
    words.push_back(each.last_word());
  }
  for (const Usage::Option& option : command.options) {
    if (option.value == "PIPELINE") {
      words.emplace_back("$(_descry_names pipelines) $(compgen -f -X '!*.y*ml' -- \"$current\")");
    }
    if (option.names.empty()) continue;
    options.push_back(option.names.back());
    if (option.value.empty()) continue;
    cases += fmt::format("    '{0}:{1}') words='{2}' ;;\n", command.name,
                         joined(option.names, "' | '" + command.name + ":"),
                         joined(choices_of(option), " "));
  }
  if (command.last_word() == "stages" || command.last_word() == "pipelines") {
    words.push_back("$(_descry_names " + command.last_word() + ")");
  }
  return cases + fmt::format("    '{}:'*) words=\"{}\" options='{}' ;;\n", command.name,
                             joined(words, " "), joined(options, " "));
}

std::vector<std::string> quoted_names(const Usage& command) {
  std::vector<std::string> names;
  for (const Usage& each : command.commands) {
    names.push_back("'" + each.name + "'");
    for (const std::string& name : quoted_names(each)) names.push_back(name);
  }
  return names;
}

}  // namespace

void commands::manual(const Arguments& arguments) {
  const Usage& program = arguments.usage;
  print(fmt::format(R"(.TH DESCRY 1 "" "descry {}" "User Commands"
.SH NAME
descry \- {}
.SH SYNOPSIS
\fBdescry\fR \fICOMMAND\fR [\fIOPTION\fR]...
.SH DESCRIPTION
A pipeline is a YAML file of stages, which come from plugins. Start with \fBdescry demo\fR.
Results go to standard output; progress and errors go to standard error.
.SH COMMANDS
{}.SH COMMON OPTIONS
{}.SH ENVIRONMENT
.TP
.B DESCRY_PLUGIN_PATH
Plugin files or folders, with colons between them.
.TP
.B DESCRY_CACHE_DIR
Where the cache is kept.
.SH EXIT STATUS
0 when done, 1 after a failure, and 2 for a wrong call or pipeline.
.SH SEE ALSO
The guides in \fIshare/doc/descry\fR, under the prefix that Descry is installed in.
)",
                    DESCRY_VERSION, program.summary, commands_roff(program),
                    options_roff(program.commands.front(), true)));
}

void commands::completion(const Arguments& arguments) {
  print(fmt::format(R"bash(# Completion for descry in bash.
_descry_names() {{
  "${{COMP_WORDS[0]}}" "$1" --json 2>/dev/null |
    grep -oE '"name":"[[:alnum:]_.-]+","(kind|description)"' | cut -d '"' -f 4
}}

_descry() {{
  local command=descry current=${{COMP_WORDS[COMP_CWORD]}} words='' options='' i
  for ((i = 1; i < COMP_CWORD; i++)); do
    case "$command ${{COMP_WORDS[i]}}" in
      {}) command+=" ${{COMP_WORDS[i]}}" ;;
    esac
  done
  case "$command:${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}  esac
  if [[ $current == -* ]]; then words=$options; fi
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _descry descry
)bash",
                    joined(quoted_names(arguments.usage), " | "),
                    completion_cases(arguments.usage)));
}

}  // namespace descry
