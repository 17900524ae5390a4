#pragma once

#include <functional>
#include <string>

namespace descry::bench {

using Work = std::function<void()>;

/// The least seconds that one call of `work` took, over as many calls as fit in half a second.
/// On one thread this is processor time, which other programs hardly disturb.
double seconds(const Work& work, int threads = 1);

/// Prints one row of the table. A peer is optional.
void report(const std::string& name, double our_seconds, const std::string& peer = {},
            double peer_seconds = 0);

/// Times both on one thread, and prints the row with the times divided by `items`.
void compare(const std::string& name, const Work& ours, const std::string& peer, const Work& theirs,
             std::size_t items = 1);

/// A static object of this type adds a group of rows, which `./dev bench NAME` picks by name.
struct Group {
  enum class Runs { always, when_named };

  Group(const std::string& name, const Work& run, Runs runs = Runs::always);
};

}  // namespace descry::bench
