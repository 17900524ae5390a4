#include "runtime/fingerprints.hpp"

#include <descry/parallel.hpp>

#include "runtime/guard.hpp"

namespace descry {
namespace {

std::vector<std::uint64_t> fingerprints_of(const Data& data, const Node& source,
                                           const Members& samples, Progress* progress) {
  std::vector<std::uint64_t> fingerprints(samples.size());
  const Phase phase(progress, "Checking", samples.size(), "samples");
  parallel_blocks(samples.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      fingerprints[i] = fingerprint_of(data, source, samples[i]);
    phase.advance(end - begin);
  });
  return fingerprints;
}

}  // namespace

std::uint64_t fingerprint_of(const Data& data, const Node& source, std::size_t sample) {
  const std::string& id = data.samples[sample].id;
  std::uint64_t fingerprint = 0;
  const std::string reason = guarded({source.id.c_str(), source.type().name.c_str(), id.c_str()},
                                     [&] { fingerprint = data.fingerprint(sample); });
  return reason.empty() ? fingerprint : digest(id, reason);
}

std::vector<std::uint64_t> fingerprints_of(const Data& data, const Node& source,
                                           const RunOptions& options) {
  const Shard* shard = options.shard;
  if (!shard) return fingerprints_of(data, source, data.all(), options.progress);

  std::uint64_t key = source.key;
  for (const Sample& sample : data.samples) key = digest(key, sample.id, sample.locator);
  std::vector<std::vector<std::uint64_t>> shares;
  for (const std::string& bytes : shard->share("Checking", key, [&] {
         Members own = data.all();
         std::erase_if(own, [&](std::uint32_t sample) { return !shard->owns(sample); });
         return to_bytes(fingerprints_of(data, source, own, options.progress));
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
