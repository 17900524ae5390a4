#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>

#include "runtime/guard.hpp"

namespace descry {
namespace {

std::mutex interruption_mutex;
Cache* cache_to_save = nullptr;

/// All that a signal handler may do.
void say(std::initializer_list<const char*> parts) {
  for (const char* part : parts) {
    if (write(STDERR_FILENO, part, std::strlen(part)) < 0) return;
  }
}

void report_crash(int signal) {
  const Activity activity = current_activity();
  if (!activity.stage) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  // Several threads may crash at once; the first tells, and ends the program.
  static std::atomic_flag is_telling;
  while (is_telling.test_and_set()) pause();
  say({"\nstage \"", activity.stage, "\" (", activity.use, ") crashed"});
  if (activity.sample) say({" on sample \"", activity.sample, "\""});
  say({": ", sigdescr_np(signal),
       "\nThis is a fault in its plugin; `descry plugin test` may find it.\n"});
  _exit(1);
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  struct sigaction crash {};
  crash.sa_handler = report_crash;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(signal, &crash, nullptr);

  sigset_t interruptions;
  sigemptyset(&interruptions);
  sigaddset(&interruptions, SIGINT);
  sigaddset(&interruptions, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &interruptions, nullptr);
  std::thread([interruptions] {
    int signal = 0;
    sigwait(&interruptions, &signal);
    const std::scoped_lock lock(interruption_mutex);
    if (cache_to_save) cache_to_save->flush();
    say({"\nInterrupted.",
         cache_to_save ? " The same command goes on from the work done.\n" : "\n"});
    _exit(128 + signal);
  }).detach();
}

void save_on_interruption(Cache* cache) {
  const std::scoped_lock lock(interruption_mutex);
  cache_to_save = cache;
}

}  // namespace descry
