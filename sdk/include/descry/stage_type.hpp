#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <descry/drawing.hpp>
#include <descry/parameter.hpp>
#include <descry/sample.hpp>
#include <descry/training.hpp>
#include <descry/value.hpp>

namespace descry {

enum class Shape { source, transform, splitter, learner };

struct Port {
  enum class Arity { one, optional, many };

  const ValueType* type = nullptr;
  Arity arity = Arity::one;
};

/// Everything that one call of a stage may depend on.
struct Call {
  /// One for each port, empty where an optional one is unconnected; or all of a `Many` port.
  std::span<const Value> inputs;
  std::uint64_t seed = 0;
  /// Metres in one `pcr`.
  double resolution = 0;
  const Attributes* attributes = nullptr;
  Value state = {};
};

/// Stage objects of one type that differ in their parameters.
using Objects = std::span<const void* const>;

/// A stage with its C++ type erased. `Declaration` fills it in; `Stage` is the way to call it.
struct StageType {
  std::string name, kind, summary;
  /// Raised when the stage's results or state change, so that older models are refused.
  int revision = 1;
  Shape shape = Shape::transform;
  std::vector<Port> inputs;
  /// One type, unless the stage is a source that may load either of several.
  std::vector<const ValueType*> outputs;
  const ValueType* state = nullptr;
  std::deque<Parameter> parameters;
  bool takes_seed = false;
  bool is_default_converter = false;

  /// A copy of the object, or one with the defaults when given null.
  std::shared_ptr<void> (*create)(const void*) = nullptr;
  void (*validate)(const void*) = nullptr;

  Listing (*list)(const void*) = nullptr;
  std::uint64_t (*fingerprint)(const void*, const Sample&) = nullptr;
  Value (*load)(const void*, const Sample&, std::uint64_t* fingerprint) = nullptr;

  Value (*transform)(const void*, const Call&) = nullptr;
  Children<Value> (*split)(const void*, const Call&) = nullptr;
  Drawing (*draw)(const void*, const Call&) = nullptr;

  std::size_t (*rows_wanted)(const void*) = nullptr;
  /// Whether `fit` does better with siblings together than with one at a time.
  bool shares_work = false;
  /// One state for each sibling.
  std::vector<Value> (*fit)(Objects, const Supervision&, std::span<const Value> inputs) = nullptr;
  /// For each sibling, one result for each input.
  std::vector<std::vector<Value>> (*apply)(Objects, std::span<const Value> states,
                                           std::span<const Value> inputs) = nullptr;
};

}  // namespace descry
