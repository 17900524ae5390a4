#include "cli/audit/journal.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>

#include <fmt/core.h>

#include <descry/archive.hpp>

#include "runtime/guard.hpp"

namespace descry::audit {
namespace {

constexpr int finished_status = 99;  // Not what a stage that calls exit() is likely to give.

[[noreturn]] void live_as_child(Journal journal, const std::function<void(Journal&)>& work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // What a stage prints is no part of the results.
  const std::string reason = guarded({}, [&] { work(journal); });
  if (!reason.empty()) journal.fault("failed (" + reason + ")");
  std::fflush(stdout);
  _exit(finished_status);
}

std::string read_to_end(int pipe) {
  std::string bytes;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(pipe, block.data(), block.size())) > 0;) {
    bytes.append(block.data(), size);
  }
  return bytes;
}

std::string ending(int status, int patience) {
  if (WIFEXITED(status))
    return fmt::format("ended the program with status {}", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGALRM) return fmt::format("did not return within {} s", patience);
  return fmt::format("crashed ({})", strsignal(WTERMSIG(status)));
}

}  // namespace

void Journal::begin(const std::string& check, const std::string& occasion) {
  current_ = {check, Verdict::fault, occasion};
  send(true, current_);
  alarm(patience_);
}

void Journal::fault(const std::string& what, const std::string& check) const {
  record({check.empty() ? current_.check : check, Verdict::fault, what + " " + current_.detail});
}

void Journal::send(bool is_start, const Finding& finding) const {
  const std::string bytes = to_bytes(is_start, finding);
  if (write(pipe_, bytes.data(), bytes.size()) < 0) _exit(1);
}

std::vector<Finding> in_own_process(int patience, const std::function<void(Journal&)>& work) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw Error(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (child == 0) live_as_child({ends[1], patience}, work);
  close(ends[1]);
  const std::string bytes = read_to_end(ends[0]);
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);

  std::vector<Finding> findings;
  Finding last_start;
  for (Reader reader(bytes); !reader.at_end();) {
    bool is_start = false;
    reader(is_start);
    reader(is_start ? last_start : findings.emplace_back());
  }
  if (!WIFEXITED(status) || WEXITSTATUS(status) != finished_status) {
    findings.push_back(
        {last_start.check, Verdict::fault, ending(status, patience) + " " + last_start.detail});
  }
  return findings;
}

}  // namespace descry::audit
