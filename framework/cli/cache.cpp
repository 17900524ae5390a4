#include "store/cache.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "report/json.hpp"

namespace descry {

void commands::cache(const Arguments& arguments) {
  const Cache cache;
  const Cache::Usage usage = cache.trim(arguments.clear ? 0 : Cache::unlimited);
  if (arguments.json) {
    return print_json({{"folder", cache.folder().string()},
                       {"bytes", usage.bytes},
                       {"files", usage.files},
                       {"limit", cache.limit()}});
  }
  print(fmt::format("{} holds {:.1f} MB in {}, of at most {:.0f} MB.\n",
                    printable(cache.folder().string()), static_cast<double>(usage.bytes) / 1e6,
                    counted(usage.files, "file"), static_cast<double>(cache.limit()) / 1e6));
}

}  // namespace descry
