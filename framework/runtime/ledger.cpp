#include "runtime/ledger.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace descry {

std::string Failure::message() const {
  if (sample.empty()) return fmt::format("stage \"{}\" cannot be fitted: {}", stage, reason);
  return fmt::format("sample \"{}\" failed in stage \"{}\": {}", sample, stage, reason);
}

Ledger::Ledger(const Plan& plan, std::size_t samples, bool keep_going)
    : plan_(plan),
      keep_going_(keep_going),
      accounts_(plan.nodes.size(), {{}, std::vector<bool>(samples), std::vector<bool>(samples)}),
      learnings_(plan.learnings.size()) {}

void Ledger::called(int node, std::uint32_t sample, std::size_t calls, double seconds) {
  const std::scoped_lock lock(mutex_);
  accounts_[node].tally.calls += calls;
  accounts_[node].tally.seconds += seconds;
  accounts_[node].computed[sample] = true;
}

void Ledger::surveyed(double seconds) {
  const std::scoped_lock lock(mutex_);
  accounts_.front().tally.seconds += seconds;
}

void Ledger::fitted(int learning, double seconds) {
  const std::scoped_lock lock(mutex_);
  ++learnings_[learning].fits;
  learnings_[learning].seconds += seconds;
}

void Ledger::spared(int node, std::uint32_t sample) {
  const std::scoped_lock lock(mutex_);
  for (const int above : plan_.nodes[node].ancestry) accounts_[above].spared[sample] = true;
}

void Ledger::fail(std::size_t sample, Failure failure) {
  if (on_failure) on_failure(sample, failure);
  const std::scoped_lock lock(mutex_);
  failures_.emplace(sample, std::move(failure));
  should_stop_ = !keep_going_;
}

void Ledger::note(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  notes_.insert(text);
}

void Ledger::stop_on_failure() const {
  if (!should_stop_) return;
  throw Error(failures().front().message() + "\nTo record failures and go on, use --keep-going.");
}

Tally Ledger::tally(int node) const {
  const std::scoped_lock lock(mutex_);
  const Account& account = accounts_[node];
  Tally tally = account.tally;
  for (std::size_t i = 0; i < account.spared.size(); ++i) {
    if (account.spared[i] && !account.computed[i]) ++tally.cached;
  }
  // One fit may serve a training and a test path; it is booked to the first.
  const int learning = plan_.nodes[node].learning;
  if (learning != none &&
      std::ranges::find(plan_.nodes, learning, &Node::learning) == plan_.nodes.begin() + node) {
    tally.fits = learnings_[learning].fits;
    tally.seconds += learnings_[learning].seconds;
  }
  return tally;
}

std::vector<Failure> Ledger::failures() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Failure> list;
  list.reserve(failures_.size());
  for (const auto& [sample, failure] : failures_) list.push_back(failure);
  return list;
}

std::vector<std::string> Ledger::notes() const {
  const std::scoped_lock lock(mutex_);
  return {notes_.begin(), notes_.end()};
}

}  // namespace descry
