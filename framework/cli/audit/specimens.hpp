#pragma once

#include <string>
#include <vector>

#include <descry/cloud.hpp>
#include <descry/geometry.hpp>
#include <descry/stage.hpp>

namespace descry::audit {

/// Something to try a stage on.
struct Specimen {
  /// Fits the sentence "it crashed on ...".
  std::string name;
  /// Its cloud first. Whatever else a stage takes is made from these.
  std::vector<Value> values;
  double resolution = 0;
  std::string label;
  Attributes attributes;

  const Cloud& cloud() const { return values.front().as<Cloud>(); }
};

/// A dozen samples of a source, spread over its listing.
std::vector<Sample> few_samples(const Stage& source);

/// The empty cloud, a point, a line and so on, at the place and spacing of an ordinary specimen.
std::vector<Specimen> degenerate_specimens(const Specimen& ordinary);

}  // namespace descry::audit
