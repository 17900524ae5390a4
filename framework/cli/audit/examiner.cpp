#include "cli/audit/examiner.hpp"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <numeric>
#include <thread>

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <descry/features.hpp>

#include "cli/audit/values.hpp"
#include "runtime/answers.hpp"
#include "runtime/guard.hpp"

namespace descry::audit {
namespace {

std::string bytes_of(const std::vector<Value>& values) {
  std::string bytes;
  for (const Value& value : values) bytes += value.bytes();
  return bytes;
}

Value reloaded(const Value& value) { return value ? value.type().load(value.bytes()) : value; }

Supervision supervision_of(const std::vector<int>& labels) {
  std::vector<int> each_its_own(labels.size());
  std::iota(each_its_own.begin(), each_its_own.end(), 0);
  return supervise(labels, each_its_own, each_its_own, 0);
}

}  // namespace

Examiner::Examiner(const Stage& source, Journal& journal) : stage_(source), journal_(journal) {
  journal_.begin("ordinary", "on listing its samples");
  for (const Sample& sample : few_samples(stage_)) {
    const auto load = [=, this] { return Values{stage_.load(sample)}; };
    const Values results = add_probe("on \"" + sample.id + "\"", load);
    inspect(results, {});
    taken_.emplace_back(nullptr, Values{}, results);
    add_probe("on the fingerprint of \"" + sample.id + "\"",
              [=, this] { return Values{Value::of(stage_.fingerprint(sample))}; });
  }
}

Examiner::Examiner(const Stage& stage, Rig& rig, Journal& journal)
    : stage_(stage), rig_(&rig), journal_(journal) {
  journal_.begin("ordinary", "while its inputs were made");
  if (stage_.type().shape == Shape::learner) {
    rig.most_keypoints = 400;  // A codebook needs more rows than it has words.
    const auto call = [this, rows = rig.rows(stage_.type()), labels = rig.labels()] {
      return Values{fit(rows, labels)};
    };
    state_ = add_probe("on fitting", call).front();
    class_count_ = std::ranges::max(rig.labels()) + 1;
  }
  for (std::size_t i = 0; i < rig.ordinary.size(); i += 3) {
    Specimen& specimen = rig.ordinary[i];
    journal_.begin("ordinary", "while its inputs were made from " + specimen.name);
    const Values inputs = rig.inputs(stage_.type(), specimen);
    const Values results =
        add_probe("on " + specimen.name, [=, this] { return apply(specimen, inputs, state_); });
    inspect(results, specimen.cloud(), class_count_);
    taken_.emplace_back(&specimen, inputs, results);
  }
}

std::string Examiner::signature() const {
  std::uint64_t sum = 0;
  for (const Probe& probe : probes_) sum = digest(sum, probe.bytes);
  return std::to_string(sum);
}

void Examiner::check_all(const std::string& earlier) {
  const auto done = [&](const char* check) { journal_.record({check}); };
  done("ordinary");
  check_repeatable(earlier);
  done("repeatable");
  // What differs between two calls anyway says nothing of threads or of saving.
  if (is_repeatable_) {
    check_saving();
    done("saving");
    check_threads();
    done("threads");
  }
  if (rig_) {
    if (!state_ && is_repeatable_) check_rotation();
    check_degenerate();
    if (state_) check_degenerate_training();
    done("degenerate");
    if (length_) done("length");
  }
  done("finite");
}

Examiner::Values Examiner::apply(const Specimen& specimen, const Values& inputs,
                                 const Value& state) const {
  const Call call{inputs, 0, specimen.resolution, &specimen.attributes, state};
  if (stage_.type().shape != Shape::splitter) return {stage_.transform(call)};
  Values parts;
  for (const Child<Value>& child : stage_.split(call)) parts.push_back(child.value);
  return parts;
}

Value Examiner::fit(const Values& rows, const std::vector<int>& labels) const {
  return stage_.type().fit(std::array{stage_.object()}, supervision_of(labels), rows).front();
}

Examiner::Values Examiner::add_probe(const std::string& occasion,
                                     const std::function<Values()>& call) {
  journal_.begin("ordinary", occasion);
  Values results = call();
  probes_.push_back({occasion, call, bytes_of(results)});
  return results;
}

void Examiner::inspect(const Values& results, const Cloud& cloud, int class_count) {
  for (const Value& result : results) {
    if (result.type().finite && !result.type().finite(result.data())) {
      journal_.fault("gave NaN or infinity", "finite");
      continue;
    }
    if (const std::string wrong = malformation(result, cloud); !wrong.empty()) {
      journal_.fault(wrong);
    } else if (const auto* prediction = result.get_if<Prediction>();
               prediction && class_count > 0) {
      const std::string reason = guarded({}, [&] { check_prediction(*prediction, class_count); });
      if (!reason.empty()) journal_.fault("failed (" + reason + ")");
    }
    const std::optional<std::size_t> length = fixed_length(result);
    if (!length_) length_ = length;
    if (length && length != length_) {
      journal_.fault(fmt::format("gave {} values at first, but {}", *length_, *length), "length");
    }
  }
}

void Examiner::check_repeatable(const std::string& earlier) {
  // Backwards, so that what one call leaves behind meets another call than before.
  for (auto probe = probes_.rbegin(); probe != probes_.rend() && is_repeatable_; ++probe) {
    journal_.begin("repeatable", probe->occasion);
    is_repeatable_ = bytes_of(probe->call()) == probe->bytes;
  }
  if (!is_repeatable_) return journal_.fault("gave another result the second time");
  journal_.begin("repeatable", "in another process");
  if (signature() != earlier) journal_.fault("gave other results");
  if (state_) check_shared_work();
}

void Examiner::check_shared_work() {
  journal_.begin("repeatable", "beside a sibling, and on many inputs in one call");
  const std::array twins{stage_.object(), stage_.object()};
  const Values states =
      stage_.type().fit(twins, supervision_of(rig_->labels()), rig_->rows(stage_.type()));
  Values inputs, alone;
  for (const auto& [specimen, its_inputs, results] : taken_) {
    inputs.push_back(its_inputs.front());
    alone.push_back(results.front());
  }
  if (bytes_of(stage_.type().apply(twins, states, inputs).at(1)) != bytes_of(alone)) {
    journal_.fault("gave other results");
  }
}

void Examiner::check_saving() {
  journal_.begin("saving", "after saving and loading; list every member in fields()");
  const Value state = reloaded(state_);
  for (const auto& [specimen, inputs, results] : taken_) {
    Values again = results, loaded_inputs = inputs;
    std::ranges::transform(again, again.begin(), reloaded);
    std::ranges::transform(inputs, loaded_inputs.begin(), reloaded);
    if (bytes_of(again) != bytes_of(results)) return journal_.fault("its result changed");
    if (!specimen) continue;
    if (state && bytes_of(apply(*specimen, inputs, state)) != bytes_of(results)) {
      return journal_.fault("its state gave another result");
    }
    if (bytes_of(apply(*specimen, loaded_inputs, state_)) != bytes_of(results)) {
      return journal_.fault("its input gave another result");
    }
  }
}

void Examiner::check_threads() {
  std::atomic<bool> differs = false;
  const auto repeat = [&](const Probe& probe) {
    std::string bytes;
    if (!guarded({}, [&] { bytes = bytes_of(probe.call()); }).empty() || bytes != probe.bytes) {
      differs = true;
    }
  };
  journal_.begin("threads", "with one thread than with several");
  tbb::task_arena(1).execute([&] { repeat(probes_.front()); });
  if (differs) return journal_.fault("gave another result");

  // Long enough for calls to overlap even on one busy core, where threads take turns.
  journal_.begin("threads", "when called from 4 threads at once");
  const std::clock_t end = std::clock() + CLOCKS_PER_SEC / 4;
  std::vector<std::jthread> threads(4);
  std::atomic<std::size_t> next = 0;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      do repeat(probes_[next++ % probes_.size()]);
      while (!differs && std::clock() < end);
    });
  }
  threads.clear();
  if (differs) journal_.fault("gave another result");
}

void Examiner::check_rotation() {
  const Rotation rotation = Rotation::about(unit({1, 2, 3}), 70);
  std::vector<double> changes;
  for (const auto& [specimen, inputs, results] : taken_) {
    if (results.size() != 1 || *stage_.type().inputs.front().type == Mesh::type) return;
    journal_.begin("rotation", "on " + specimen->name + ", rotated");
    Specimen turned = *specimen;
    std::erase_if(turned.values, [](const Value& each) { return !each.get_if<Keypoints>(); });
    turned.values.insert(turned.values.begin(), Value::of(moved(specimen->cloud(), rotation)));
    Values again;
    guarded({}, [&] { again = apply(turned, rig_->inputs(stage_.type(), turned), {}); });
    const auto change = again.size() == 1 ? rotation_change(results[0], again[0], rotation) : 1;
    if (!change) return;
    changes.push_back(*change);
  }
  const double mean = std::accumulate(changes.begin(), changes.end(), 0.) / changes.size();
  journal_.record({"rotation", mean < 0.05 ? Verdict::passed : Verdict::remark,
                   fmt::format("{} a rotation: the result changes by {:.1f}%",
                               mean < 0.05 ? "survives" : "does not survive", 100 * mean)});
}

void Examiner::check_degenerate() {
  for (Specimen& specimen : degenerate_specimens(rig_->ordinary.front())) {
    journal_.begin("degenerate", "while its inputs were made from " + specimen.name);
    Values inputs;
    // What an earlier stage refuses never reaches this one.
    if (!guarded({}, [&] { inputs = rig_->inputs(stage_.type(), specimen); }).empty()) continue;
    try_degenerate("on " + specimen.name, [&] {
      inspect(apply(specimen, inputs, state_), specimen.cloud(), class_count_);
    });
  }
}

void Examiner::check_degenerate_training() {
  const Values rows = rig_->rows(stage_.type());
  const auto train = [&](const char* set, const Values& some, const std::vector<int>& labels) {
    try_degenerate(fmt::format("after training on {}", set), [&] {
      length_.reset();
      const Specimen& specimen = rig_->ordinary.back();
      inspect(apply(specimen, {rows.back()}, fit(some, labels)), specimen.cloud(),
              labels.back() + 1);
    });
  };
  train("one sample of each class", {rows.front(), rows.back()}, {0, 1});
  train("copies of one sample", Values(4, rows.front()), {0, 0, 1, 1});
  train("one class", rows, std::vector<int>(rows.size()));
}

void Examiner::try_degenerate(const std::string& occasion, const std::function<void()>& work) {
  journal_.begin("degenerate", occasion);
  try {
    work();
  } catch (const std::bad_alloc&) {
    journal_.fault("ran out of memory");
  } catch (const std::exception&) {
    // Refusing such input is a defined result.
  }
}

}  // namespace descry::audit
