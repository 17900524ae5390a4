#include "cli/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include "cli/console.hpp"

namespace descry {
namespace {

/// Zero if standard error is not a terminal.
int terminal_width() {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}

constexpr const char* clear_line = "\r\x1b[K";

}  // namespace

void ConsoleProgress::begin(const std::string& title, std::size_t total, const std::string& unit) {
  title_ = printable(title);
  unit_ = unit;
  total_ = total;
  done_ = 0;
  stopwatch_ = {};
  shown_at_ = 0;
}

void ConsoleProgress::advance(std::size_t count) {
  static const bool on_terminal = terminal_width() > 0;
  const std::scoped_lock lock(mutex_);
  done_ += count;
  const double now = stopwatch_.seconds();
  const double pause = on_terminal ? 0.1 : std::clamp(now / 4, 2.0, 60.0);
  if (now - shown_at_ < pause || done_ == total_) return;
  shown_at_ = now;

  const double rate = static_cast<double>(done_) / now;
  const std::string figures =
      fmt::format("{}/{} {}, {:.{}f}/s, {} left", done_, total_, unit_, rate, rate < 10 ? 1 : 0,
                  duration(std::max(static_cast<double>(total_ - done_) / rate, 1.0)));
  if (!on_terminal) return tell(title_ + ": " + figures);
  const int width = terminal_width() - 1;
  const std::size_t room = std::clamp<int>(width - static_cast<int>(title_.size()) - 50, 0, 30);
  const std::size_t filled = room * done_ / total_;
  const std::string line = fmt::format("{} [{}{}] {}", title_, std::string(filled, '#'),
                                       std::string(room - filled, '.'), figures);
  std::fputs((clear_line + line.substr(0, width)).c_str(), stderr);
}

void ConsoleProgress::end() {
  if (shown_at_ == 0) return;
  if (terminal_width() > 0) std::fputs(clear_line, stderr);
  if (stopwatch_.seconds() < 1) return;
  tell(fmt::format("{}: {} {} in {}", title_, done_, unit_, duration(stopwatch_.seconds())));
}

}  // namespace descry
