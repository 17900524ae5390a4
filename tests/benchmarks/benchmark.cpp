#include "benchmarks/benchmark.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>
#include <map>

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <descry/error.hpp>
#include <descry/instruction_set.hpp>
#include <descry/text.hpp>

namespace descry::bench {
namespace {

std::map<std::string, std::pair<Work, Group::Runs>>& groups() {
  static std::map<std::string, std::pair<Work, Group::Runs>> all;
  return all;
}

/// The rows that have a peer, by their ratio to it.
std::multimap<double, std::string> leads;

double now(int threads) {
  timespec time{};
  clock_gettime(threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace

Group::Group(const std::string& name, const Work& run, Runs runs) { groups()[name] = {run, runs}; }

double seconds(const Work& work, int threads) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  double least = std::numeric_limits<double>::infinity();
  for (const double deadline = now(threads) + 0.5; now(threads) < deadline;) {
    const double start = now(threads);
    work();
    least = std::min(least, now(threads) - start);
  }
  return least;
}

void report(const std::string& name, double our_seconds, const std::string& peer,
            double peer_seconds) {
  fmt::print("{:<52} {:>10.3f} ms", name, 1e3 * our_seconds);
  if (!peer.empty()) {
    fmt::print("  {:<22} {:>10.3f} ms {:>7.1f}x", peer, 1e3 * peer_seconds,
               peer_seconds / our_seconds);
    leads.emplace(peer_seconds / our_seconds, name + ", beside " + peer);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

void compare(const std::string& name, const Work& ours, const std::string& peer, const Work& theirs,
             std::size_t items) {
  const auto count = static_cast<double>(items);
  report(name, seconds(ours) / count, peer, seconds(theirs) / count);
}

}  // namespace descry::bench

int main(int argc, char** argv) try {
  using descry::bench::Group;
  const auto& groups = descry::bench::groups();
  std::vector<std::string> wanted(argv + 1, argv + argc), known;
  for (const auto& [name, group] : groups) {
    known.push_back(name);
    if (argc == 1 && group.second == Group::Runs::always) wanted.push_back(name);
  }
  for (const std::string& name : wanted) {
    if (groups.contains(name)) continue;
    throw descry::Error("there is no group " + name + descry::suggestion(name, known));
  }
  fmt::print("Instruction set {}; one thread unless a row says otherwise.\n",
             descry::instruction_set());
  for (const std::string& name : wanted) {
    fmt::print("\n{}\n", name);
    groups.at(name).first();
  }
  for (int shown = 0; const auto& [ratio, row] : descry::bench::leads) {
    if (shown == 0) fmt::print("\nThe smallest ratios\n");
    if (shown++ < 12) fmt::print("{:>7.2f}x  {}\n", ratio, row);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
