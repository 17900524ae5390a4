#include "runtime/guard.hpp"

#include <utility>

#include <tbb/task_arena.h>

namespace descry {
namespace {

thread_local Activity this_threads_activity;

}  // namespace

Activity current_activity() { return this_threads_activity; }

std::string guarded(Activity activity, const std::function<void()>& work) {
  const Activity outer = std::exchange(this_threads_activity, activity);
  std::string reason;
  try {
    tbb::this_task_arena::isolate(work);
  } catch (const std::bad_alloc&) {
    reason = "it ran out of memory";
  } catch (const std::exception& error) {
    reason = *error.what() == '\0' ? "it failed without a reason" : error.what();
  } catch (...) {
    reason = "it threw something that is not a std::exception";
  }
  this_threads_activity = outer;
  return reason;
}

}  // namespace descry
