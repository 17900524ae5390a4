#include "runtime/run.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <descry/instruction_set.hpp>

#include "runtime/fingerprints.hpp"

namespace descry {
namespace {

/// Clouds are about as quick to make again as to read back, and would crowd out the rest.
bool is_worth_keeping(const Node& node) {
  return !node.inputs.empty() && (node.feeds_learner || node.type().kind == "descriptor");
}

}  // namespace

Run::Run(const Plan& of_plan, const Data& on_data, const RunOptions& with_options)
    : plan(of_plan),
      data(on_data),
      options(with_options),
      ledger(plan, data.samples.size(), options.keep_going),
      scratch(options.memory / 8, data.samples.size()) {
  ledger.surveyed(data.listing_seconds);
  if (data.passed_over > 0) {
    ledger.note(fmt::format("Files or folders passed over: {}. `descry info PATH` says why.",
                            data.passed_over));
  }
  if (!options.cache) return;
  salt_ = digest(framework_build(), instruction_set(), options.seed);
  take_fingerprints();
  if (stores_failures()) share_failures();
}

void Run::take_fingerprints() {
  if (!fingerprints_.empty()) return;
  fingerprints_ = fingerprints_of(*this);
  for (std::size_t i = 0; i < fingerprints_.size(); ++i)
    sample_keys_.push_back(digest(fingerprints_[i], data.samples[i].attributes));
}

/// The record of failures is whole only for this very plan and data, so they join the salt.
void Run::share_failures() {
  for (const Node& node : plan.nodes) salt_ = digest(salt_, node.key);
  for (const Sample& sample : data.samples) salt_ = digest(salt_, sample.id);
  salt_ = digest(salt_, fingerprints_);
  for (auto& [sample, failure] : options.folder->failures(salt_))
    ledger.fail(sample, std::move(failure));
  ledger.on_failure = [this](std::size_t sample, const Failure& failure) {
    options.folder->record(salt_, sample, failure);
  };
}

Value Run::load(std::uint32_t sample) const {
  if (fingerprints_.empty()) return data.load(sample, nullptr);
  std::uint64_t fingerprint = 0;
  Value value = data.load(sample, &fingerprint);
  if (fingerprint != fingerprints_[sample]) throw Error("it changed during the run; start again");
  return value;
}

std::uint64_t Run::sample_key(std::uint32_t sample) const {
  return sample_keys_.empty() ? sample : sample_keys_[sample];
}

int Run::add_set(const Members& members) {
  const auto known = std::ranges::find(sets, members, &SampleSet::members);
  if (known != sets.end()) return static_cast<int>(known - sets.begin());
  Writer writer;
  writer(data.groups(members));
  for (const std::uint32_t member : members) writer(sample_key(member), data.samples[member].label);
  sets.push_back({members, hash_bytes(writer.bytes)});
  return static_cast<int>(sets.size()) - 1;
}

int Run::add_step(int node, int set, std::size_t rows) {
  if (node == none) return none;
  if (plan.nodes[node].learnings.empty()) set = none;
  if (rows > 0) steps[add_step(node, set)].is_needed_again = true;
  if (const auto known = step_index_.find({node, set, rows}); known != step_index_.end()) {
    return known->second;
  }
  Step step{node, set, rows};
  if (rows > 0) {
    step.inputs = {add_step(node, set)};
  } else {
    for (const int input : plan.nodes[node].inputs) step.inputs.push_back(add_step(input, set));
    step.resolution = add_step(plan.nodes[node].resolution, set);
  }
  steps.push_back(std::move(step));
  return step_index_[{node, set, rows}] = static_cast<int>(steps.size()) - 1;
}

const Fit* Run::fit_of(int node, int set) const {
  const Node& user = plan.nodes[node];
  if (user.learning != none) return &fits.at({user.learning, set});
  return user.trained && user.trained->fit.state ? &user.trained->fit : nullptr;
}

Cache* Run::cache_for(int set) const {
  return set != none && sets[set].is_incomplete ? nullptr : options.cache;
}

std::optional<Cache::Key> Run::cache_key(int step, std::uint32_t sample) const {
  const Step& bound = steps[step];
  const Node& node = plan.nodes[bound.node];
  if (!cache_for(bound.set) || bound.rows > 0 || !is_worth_keeping(node)) return std::nullopt;
  return Cache::Key{shelf(node.key),
                    digest(bound.set == none ? 0 : sets[bound.set].digest, sample_key(sample))};
}

std::optional<Result> Run::recall(int step, std::uint32_t sample) {
  const int node = steps[step].node;
  std::optional<std::string> bytes = scratch.get({step, sample});
  if (const auto key = bytes ? std::nullopt : cache_key(step, sample)) {
    bytes = options.cache->get(*key);
    if (bytes) ledger.spared(node, sample);
  }
  if (!bytes) return std::nullopt;
  return Result::from(*bytes, *plan.nodes[node].type().outputs.front());
}

void Run::remember(int step, std::uint32_t sample, const Result& result) {
  const auto key =
      result.has_failure() && !stores_failures() ? std::nullopt : cache_key(step, sample);
  if (!key && !steps[step].is_needed_again) return;
  std::string bytes = result.bytes();
  if (key) options.cache->put(*key, bytes);
  if (steps[step].is_needed_again) scratch.offer({step, sample}, std::move(bytes));
}

void Run::hold(int step, std::uint32_t sample, const Result& result) {
  scratch.put({step, sample}, result.bytes());
}

std::size_t Run::held_size(int step, std::uint32_t sample) const {
  return scratch.size_of({step, sample});
}

}  // namespace descry
