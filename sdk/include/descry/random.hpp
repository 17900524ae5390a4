#pragma once

#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace descry {

/// Seeded random numbers (SplitMix64) that, unlike the standard distributions, are the same with
/// every compiler. A stage that takes `Random&` gets one seeded for the sample at hand.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  /// In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, count).
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(uniform() * static_cast<double>(count));
  }
  /// With mean 0 and variance 1.
  double normal();

  void shuffle(auto& range) {
    for (std::size_t i = std::size(range); i > 1; --i) std::swap(range[i - 1], range[below(i)]);
  }
  /// `count` distinct numbers below `population`, ascending; all of them if there are no more.
  std::vector<std::uint32_t> choose(std::size_t count, std::size_t population);

  /// An independent stream, so that parallel work does not depend on the order it runs in.
  Random fork(std::uint64_t stream) const {
    return Random(Random(state_ ^ Random(stream).next()).next());
  }

 private:
  std::uint64_t state_;
};

}  // namespace descry
