#include <algorithm>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <descry/parallel.hpp>

namespace descry {

void parallel_blocks(std::size_t count, std::size_t block,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  if (count == 0) return;
  if (count <= block) return body(0, count);
  tbb::this_task_arena::isolate([&] {
    // An isolated context: a failure elsewhere must not cut this loop short unnoticed.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(
        std::size_t{0}, (count + block - 1) / block,
        [&](std::size_t i) { body(i * block, std::min(count, (i + 1) * block)); }, context);
  });
}

}  // namespace descry
