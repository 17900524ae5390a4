#include "runtime/pass.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include <tbb/flow_graph.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "runtime/compute.hpp"

namespace descry {
namespace {

namespace flow = tbb::flow;

/// One sample on its way through the graph. Since it counts what each step still waits for, the
/// graph needs no join nodes.
struct Frame {
  struct Slot {
    std::optional<Result> result;
    bool is_pending = false;
    std::atomic<int> missing_inputs = 0;
  };

  std::uint32_t sample = 0;
  std::vector<Slot> slots;
  std::atomic<int> unfinished = 0;
};

using FramePointer = std::shared_ptr<Frame>;

/// A step as a node of the graph, whose index is that of its slot in each frame.
struct Station {
  int step = none;
  std::set<int> inputs, readers;
  std::vector<std::size_t> wants;
  std::unique_ptr<flow::function_node<FramePointer>> node;
};

class Pass {
 public:
  Pass(Run& run, const std::vector<Want>& wants, const Sink& sink, const Phase& phase)
      : run_(run), wants_(wants), sink_(sink), phase_(phase), station_of_(run.steps.size(), none) {
    for (std::size_t i = 0; i < wants.size(); ++i) {
      const int station = add_station(wants[i].step);
      stations_[station].wants.push_back(i);
    }
  }

  void stream(const Members& samples) {
    std::size_t next = 0;
    flow::input_node<std::uint32_t> input(graph_, [&](tbb::flow_control& control) {
      if (next < samples.size() && !run_.ledger.should_stop()) return samples[next++];
      control.stop();
      return std::uint32_t{};
    });
    flow::function_node<std::uint32_t> entry(graph_, flow::unlimited,
                                             [&](std::uint32_t sample) { enter(sample); });
    flow::make_edge(input, limiter_);
    flow::make_edge(limiter_, entry);
    input.activate();
    graph_.wait_for_all();
  }

 private:
  int add_station(int step) {
    if (station_of_[step] != none) return station_of_[step];
    Station station{step};
    for (const int input : run_.steps[step].inputs) {
      if (input != none) station.inputs.insert(add_station(input));
    }
    if (const int resolution = run_.steps[step].resolution; resolution != none) {
      station.inputs.insert(add_station(resolution));
    }
    const int index = station_of_[step] = static_cast<int>(stations_.size());
    for (const int input : station.inputs) stations_[input].readers.insert(index);
    station.node = std::make_unique<flow::function_node<FramePointer>>(
        graph_, flow::unlimited, [this, index](const FramePointer& frame) { work(index, frame); });
    stations_.push_back(std::move(station));
    return index;
  }

  bool is_wanted(std::size_t want, const Frame& frame) const {
    return std::ranges::binary_search(wants_[want].samples, frame.sample);
  }

  /// Marks the frame with just the steps that nothing stored can answer, and starts those.
  void enter(std::uint32_t sample) {
    const auto frame = std::make_shared<Frame>();
    frame->sample = sample;
    frame->slots = std::vector<Frame::Slot>(stations_.size());
    frame->unfinished = 1;
    std::vector<int> ready;
    for (std::size_t want = 0; want < wants_.size(); ++want) {
      if (is_wanted(want, *frame)) mark(station_of_[wants_[want].step], *frame, ready);
    }
    for (const int station : ready) stations_[station].node->try_put(frame);
    finish_one(*frame);
  }

  void mark(int index, Frame& frame, std::vector<int>& ready) {
    Frame::Slot& slot = frame.slots[index];
    if (slot.is_pending || slot.result) return;
    slot.result = run_.recall(stations_[index].step, frame.sample);
    if (slot.result) return deliver(index, frame);
    slot.is_pending = true;
    ++frame.unfinished;
    for (const int input : stations_[index].inputs) {
      mark(input, frame, ready);
      if (frame.slots[input].is_pending) ++slot.missing_inputs;
    }
    if (slot.missing_inputs == 0) ready.push_back(index);
  }

  void work(int index, const FramePointer& frame) {
    const Station& station = stations_[index];
    const auto result_of = [&](int step) -> const Result& {
      return *frame->slots[station_of_[step]].result;
    };
    frame->slots[index].result = compute(run_, station.step, frame->sample, result_of);
    run_.remember(station.step, frame->sample, *frame->slots[index].result);
    deliver(index, *frame);
    for (const int reader : station.readers) {
      Frame::Slot& slot = frame->slots[reader];
      if (slot.is_pending && --slot.missing_inputs == 0) stations_[reader].node->try_put(frame);
    }
    finish_one(*frame);
  }

  void deliver(int index, const Frame& frame) const {
    for (const std::size_t want : stations_[index].wants) {
      if (is_wanted(want, frame)) sink_(want, frame.sample, *frame.slots[index].result);
    }
  }

  void finish_one(Frame& frame) {
    if (--frame.unfinished > 0) return;
    phase_.advance();
    limiter_.decrementer().try_put({});
  }

  static std::size_t samples_in_flight() {
    using tbb::global_control;
    return 2 * std::min<std::size_t>(
                   tbb::this_task_arena::max_concurrency(),
                   global_control::active_value(global_control::max_allowed_parallelism));
  }

  Run& run_;
  const std::vector<Want>& wants_;
  const Sink& sink_;
  const Phase& phase_;
  std::vector<int> station_of_;
  flow::graph graph_;
  flow::limiter_node<std::uint32_t> limiter_{graph_, samples_in_flight()};
  std::vector<Station> stations_;
};

}  // namespace

void pass(Run& run, const std::string& title, const std::vector<Want>& wants, const Sink& sink) {
  std::vector<bool> is_visited(run.data.samples.size());
  for (const Want& want : wants) {
    for (const std::uint32_t sample : want.samples) is_visited[sample] = true;
  }
  Members samples = run.data.all();
  std::erase_if(samples, [&](std::uint32_t sample) { return !is_visited[sample]; });
  if (samples.empty()) return;
  {
    const Phase phase(run.options.progress, title, samples.size(), "samples");
    Pass(run, wants, sink, phase).stream(samples);
  }
  if (run.options.cache) run.options.cache->flush();
  run.ledger.stop_on_failure();
}

}  // namespace descry
