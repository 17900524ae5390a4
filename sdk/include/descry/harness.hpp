#pragma once

#include <string>
#include <utility>
#include <vector>

#include <descry/shapes.hpp>
#include <descry/stage.hpp>

namespace descry {

/// Runs one stage as the framework would, for unit tests and benchmarks:
///
///   auto profile = Harness::of<HeightProfile>({{"bins", "4"}}).run<Vector>(cloud);
class Harness {
 public:
  /// Names and values as in a pipeline; "[1, 2]" is a list.
  using Parameters = std::vector<std::pair<std::string, std::string>>;

  explicit Harness(Stage configured) : stage(std::move(configured)) {}
  Harness(const StageType& type, const Parameters& parameters);
  template <class S>
  static Harness of(const Parameters& parameters = {}) {
    static const StageType type = describe<S>();
    return {type, parameters};
  }

  Stage stage;
  std::uint64_t seed = 0;
  /// Metres in one `pcr`. When zero, it is measured on the first input at each call.
  double resolution = 0;
  /// What a splitter sees.
  Attributes attributes;
  /// A learner's state and notes, from `fit`.
  Value state;
  std::vector<std::string> notes;

  /// Inputs are structs or `Value`s, in any order; an optional one may be left out.
  template <class Out>
  Out run(const auto&... inputs) const {
    return transform({shared(inputs)...}).template as<Out>();
  }
  template <class Out>
  Children<Out> split(const auto&... inputs) const {
    Children<Out> children;
    for (const Child<Value>& child : split_values({shared(inputs)...})) {
      children.push_back({child.value.as<Out>(), child.attributes});
    }
    return children;
  }
  /// Without `groups`, each input is its own object. The state is saved and loaded on the way.
  template <class In>
  Harness& fit(const std::vector<In>& inputs, const std::vector<int>& labels,
               const std::vector<int>& groups = {}) {
    return fit_values(detail::wrap(inputs), labels, groups);
  }

  Value transform(const std::vector<Value>& inputs) const;
  Children<Value> split_values(const std::vector<Value>& inputs) const;
  Drawing draw(const std::vector<Value>& inputs) const;
  Harness& fit_values(const std::vector<Value>& inputs, const std::vector<int>& labels,
                      const std::vector<int>& groups = {});

 private:
  static Value shared(const Value& value) { return value; }
  static Value shared(const auto& value) { return Value::of(value); }
  std::vector<Value> in_port_order(const std::vector<Value>& inputs) const;
  Call call(const std::vector<Value>& ports) const;
};

}  // namespace descry
