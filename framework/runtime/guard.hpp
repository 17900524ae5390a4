#pragma once

#include <functional>
#include <string>

namespace descry {

/// What a thread is doing, for naming the culprit after a crash.
struct Activity {
  const char* stage = nullptr;
  const char* use = nullptr;
  const char* sample = nullptr;
};

/// Safe to call from a signal handler.
Activity current_activity();

/// Runs a plugin's code, and gives the reason if it throws: one escaped exception would cancel the
/// whole graph. While the code waits for work of its own, the thread takes up no other sample.
std::string guarded(Activity activity, const std::function<void()>& work);

}  // namespace descry
