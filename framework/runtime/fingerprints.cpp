#include "runtime/fingerprints.hpp"

#include <descry/parallel.hpp>

#include "runtime/guard.hpp"

namespace descry {
namespace {

/// An unreadable sample gets a number that no content has; loading it then tells what is wrong.
std::uint64_t fingerprint_of(const Run& run, std::size_t sample) {
  const Node& source = run.plan.nodes.front();
  const std::string& id = run.data.samples[sample].id;
  std::uint64_t fingerprint = 0;
  const std::string reason = guarded({source.id.c_str(), source.type().name.c_str(), id.c_str()},
                                     [&] { fingerprint = run.data.fingerprint(sample); });
  return reason.empty() ? fingerprint : digest(id, reason);
}

std::vector<std::uint64_t> fingerprints_of(Run& run, const Members& samples) {
  std::vector<std::uint64_t> fingerprints(samples.size());
  const Phase phase(run.options.progress, "Checking", samples.size(), "samples");
  parallel_blocks(samples.size(), 16, [&](std::size_t begin, std::size_t end) {
    const Stopwatch stopwatch;
    for (std::size_t i = begin; i < end; ++i) fingerprints[i] = fingerprint_of(run, samples[i]);
    run.ledger.surveyed(stopwatch.seconds());
    phase.advance(end - begin);
  });
  return fingerprints;
}

}  // namespace

std::vector<std::uint64_t> fingerprints_of(Run& run) {
  const Data& data = run.data;
  const Shard* shard = run.options.shard;
  if (!shard) return fingerprints_of(run, data.all());

  std::uint64_t key = run.plan.nodes.front().key;
  for (const Sample& sample : data.samples) key = digest(key, sample.id, sample.locator);
  std::vector<std::vector<std::uint64_t>> shares;
  for (const std::string& bytes : shard->share("Checking", key, [&] {
         Members own = data.all();
         std::erase_if(own, [&](std::uint32_t sample) { return !shard->owns(sample); });
         return to_bytes(fingerprints_of(run, own));
       })) {
    shares.push_back(from_bytes<std::vector<std::uint64_t>>(bytes));
  }
  std::vector<std::uint64_t> all;
  all.reserve(data.samples.size());
  for (const std::uint32_t sample : data.all())
    all.push_back(shares[sample % shard->count].at(sample / shard->count));
  return all;
}

}  // namespace descry
