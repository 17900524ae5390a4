#pragma once

#include <mutex>
#include <string>

#include "runtime/run.hpp"

namespace descry {

/// A bar on a terminal, and a plain line now and then elsewhere. Short work shows nothing.
class ConsoleProgress : public Progress {
 public:
  void begin(const std::string& title, std::size_t total, const std::string& unit) override;
  void advance(std::size_t count) override;
  void end() override;

 private:
  std::mutex mutex_;
  std::string title_, unit_;
  std::size_t done_ = 0, total_ = 0;
  Stopwatch stopwatch_;
  double shown_at_ = 0;
};

}  // namespace descry
