#pragma once

#include "runtime/run.hpp"

namespace descry {

/// A step whose results a pass is to deliver, and for which samples.
struct Want {
  int step = none;
  Members samples;
};

/// Gets one wanted result, with the index of its `Want`. It is called from many threads.
using Sink = std::function<void(std::size_t want, std::uint32_t sample, const Result&)>;

/// Streams the samples through a flow graph of the wanted steps and of what they read, a few
/// samples at a time. The learners among those steps must have been fitted.
void pass(Run& run, const std::string& title, const std::vector<Want>& wants, const Sink& sink);

}  // namespace descry
