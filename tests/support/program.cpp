#include "support/program.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/core.h>

namespace descry::test {

pid_t Workplace::start(const Words& command) const {
  // The shell sends the output to files named after the process, which it then becomes.
  Words words{"env", "-C", path()};
  for (const auto& [name, value] : environment) words.push_back(fmt::format("{}={}", name, value));
  words.insert(words.end(), {"sh", "-c", R"(exec "$@" </dev/null >.out-$$ 2>.err-$$)", "sh"});
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  pid_t process = 0;
  if (posix_spawnp(&process, "env", nullptr, nullptr, pointers.data(), environ) != 0) {
    throw Error("cannot start " + command.front());
  }
  return process;
}

Finished Workplace::wait(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  const auto take = [&](std::string_view stream) {
    const std::filesystem::path file = path() / fmt::format(".{}-{}", stream, process);
    std::string text = std::filesystem::exists(file) ? read_file(file) : "";
    std::filesystem::remove(file);
    return text;
  };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), take("out"),
          take("err")};
}

Json Workplace::json(Words arguments) const {
  arguments.emplace_back("--json");
  const Finished finished = descry(std::move(arguments));
  if (finished.status != 0)
    throw Error(fmt::format("exit status {}: {}", finished.status, finished.err));
  return Json::parse(finished.out);
}

Workplace::Words Workplace::program(Words arguments) {
  arguments.insert(arguments.begin(), DESCRY_BINARY_DIR "/bin/descry");
  return arguments;
}

}  // namespace descry::test
