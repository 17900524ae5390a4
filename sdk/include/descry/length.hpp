#pragma once

#include <descry/error.hpp>

namespace descry {

struct Cloud;

/// A length as the user wrote it. The framework turns `pcr` into metres for each sample before it
/// calls the stage.
struct Length {
  double amount = 0;
  bool in_pcr = false;

  float metres() const {
    if (in_pcr) throw Error("a length in pcr is known only while a sample is processed");
    return static_cast<float>(amount);
  }
  bool operator==(const Length&) const = default;
};

constexpr Length metres(double amount) { return {amount, false}; }
constexpr Length millimetres(double amount) { return {amount / 1000, false}; }
constexpr Length pcr(double amount) { return {amount, true}; }

/// The size of one `pcr`: the mean distance to the nearest other point, leaving out distances over
/// ten times the median.
double resolution(const Cloud& cloud);

}  // namespace descry
