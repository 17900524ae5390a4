#pragma once

#include <tuple>
#include <variant>

#include <descry/declaration.hpp>
#include <descry/random.hpp>

// A stage is a copyable struct. Its const member functions, which are called from many threads at
// once, give it one of four shapes:
//
//   Source     Listing list() const;
//              std::uint64_t fingerprint(const Sample&) const;   of all that `load` reads
//              T load(const Sample&) const;                      or std::variant<T, U>
//   Transform  Out operator()(inputs...) const;
//   Splitter   Children<Out> operator()(inputs...) const;        may take `const Attributes&`
//   Learner    State fit(const Training<In>&) const;
//              Out operator()(const State&, const In&) const;
//
// An input is `const T&`, `const T*` if it is optional, or a lone `const Many<T>&`. A transform or
// splitter that needs random numbers also takes `Random&`.
//
// Optional members:
//
//   void validate() const;                 throws an `Error` if the parameters do not fit together
//   Drawing draw(inputs...) const;         for `descry show`
//   T load(const Sample&, std::uint64_t* fingerprint = nullptr) const;
//                                          also gives the fingerprint, which spares a second read
//   std::size_t rows_wanted() const;       a learner of local features gets about this many rows
//   static std::vector<State> fit_siblings(Many<S>, const Training<In>&);
//   static std::vector<std::vector<Out>> apply_siblings(Many<S>, Many<State>, Many<In>);
//
// The last two share work between learners that differ only in their parameters, and between
// inputs. Their results must be those of lone calls, bit for bit. A learner that has `fit_siblings`
// needs no `fit`, and one that has `apply_siblings` needs no `operator()`.

namespace descry {

template <class T>
using Many = std::vector<const T*>;

namespace detail {

template <class T>
Many<T> unwrap(std::span<const Value> values) {
  Many<T> result;
  for (const Value& value : values) result.push_back(&value.as<T>());
  return result;
}

template <class S>
Many<S> unwrap(Objects objects) {
  Many<S> result;
  for (const void* object : objects) result.push_back(static_cast<const S*>(object));
  return result;
}

template <class T>
std::vector<Value> wrap(std::vector<T> values) {
  std::vector<Value> result;
  result.reserve(values.size());
  for (T& value : values) result.push_back(Value::of(std::move(value)));
  return result;
}

/// Hands out the arguments of one call, in order.
struct Arguments {
  const Call& call;
  Random random{call.seed};
  std::size_t next = 0;
};

template <class T>
struct Argument;

template <class T>
struct Argument<const T&> {
  static void declare(StageType& type) { type.inputs.push_back({&value_type<T>()}); }
  static const T& take(Arguments& from) { return from.call.inputs[from.next++].as<T>(); }
};

template <class T>
struct Argument<const T*> {
  static void declare(StageType& type) {
    type.inputs.push_back({&value_type<T>(), Port::Arity::optional});
  }
  static const T* take(Arguments& from) { return from.call.inputs[from.next++].get_if<T>(); }
};

template <class T>
struct Argument<const Many<T>&> {
  static void declare(StageType& type) {
    type.inputs.push_back({&value_type<T>(), Port::Arity::many});
  }
  static Many<T> take(Arguments& from) { return unwrap<T>(from.call.inputs); }
};

template <>
struct Argument<Random&> {
  static void declare(StageType& type) { type.takes_seed = true; }
  static Random& take(Arguments& from) { return from.random; }
};

template <>
struct Argument<const Attributes&> {
  static void declare(StageType&) {}
  static const Attributes& take(Arguments& from) { return *from.call.attributes; }
};

template <class S, class Owner, class Result, class... Args>
Result invoke(Result (Owner::*member)(Args...) const, const void* stage, const Call& call) {
  Arguments from{call};
  // Braces take the arguments from left to right.
  std::tuple<decltype(Argument<Args>::take(from))...> arguments{Argument<Args>::take(from)...};
  return std::apply([&](auto&... each) { return (static_cast<const S*>(stage)->*member)(each...); },
                    arguments);
}

template <class S, class Owner, class Out, class... Args>
void bind_call(StageType& type, Out (Owner::*)(Args...) const) {
  static_assert(!(std::is_same_v<Args, const Attributes&> || ...),
                "only a splitter may read attributes");
  (Argument<Args>::declare(type), ...);
  type.outputs = {&value_type<Out>()};
  type.transform = [](const void* stage, const Call& call) {
    return Value::of(invoke<S>(&S::operator(), stage, call));
  };
}

template <class S, class Owner, class Out, class... Args>
void bind_call(StageType& type, Children<Out> (Owner::*)(Args...) const) {
  (Argument<Args>::declare(type), ...);
  type.shape = Shape::splitter;
  type.outputs = {&value_type<Out>()};
  type.split = [](const void* stage, const Call& call) {
    Children<Value> children;
    for (Child<Out>& child : invoke<S>(&S::operator(), stage, call)) {
      children.push_back({Value::of(std::move(child.value)), std::move(child.attributes)});
    }
    return children;
  };
}

template <class T>
struct Loaded {
  static std::vector<const ValueType*> types() { return {&value_type<T>()}; }
  static Value wrap(T value) { return Value::of(std::move(value)); }
};

template <class... T>
struct Loaded<std::variant<T...>> {
  static std::vector<const ValueType*> types() { return {&value_type<T>()...}; }
  static Value wrap(std::variant<T...> value) {
    return std::visit([](auto& each) { return Value::of(std::move(each)); }, value);
  }
};

template <class S>
void bind_source(StageType& type) {
  using Output = Loaded<decltype(std::declval<const S&>().load(Sample{}))>;
  type.shape = Shape::source;
  type.outputs = Output::types();
  type.list = [](const void* stage) { return static_cast<const S*>(stage)->list(); };
  type.fingerprint = [](const void* stage, const Sample& sample) -> std::uint64_t {
    return static_cast<const S*>(stage)->fingerprint(sample);
  };
  type.load = [](const void* stage, const Sample& sample, std::uint64_t* fingerprint) {
    const S& source = *static_cast<const S*>(stage);
    if constexpr (requires { source.load(sample, fingerprint); }) {
      return Output::wrap(source.load(sample, fingerprint));
    } else {
      Value value = Output::wrap(source.load(sample));
      if (fingerprint) *fingerprint = source.fingerprint(sample);
      return value;
    }
  };
}

template <class S, class State, class In>
auto apply_all(const Many<S>& siblings, const Many<State>& states, const Many<In>& inputs) {
  if constexpr (requires { &S::apply_siblings; }) {
    return S::apply_siblings(siblings, states, inputs);
  } else {
    std::vector<std::vector<std::invoke_result_t<S, State, In>>> results(siblings.size());
    for (std::size_t i = 0; i < siblings.size(); ++i) {
      for (const In* input : inputs) results[i].push_back((*siblings[i])(*states[i], *input));
    }
    return results;
  }
}

template <class S, class State, class In>
void bind_learner(StageType& type) {
  using Out = std::remove_reference_t<decltype(apply_all<S, State, In>({}, {}, {})[0][0])>;
  type.shape = Shape::learner;
  type.takes_seed = true;
  type.inputs = {{&value_type<In>()}};
  type.outputs = {&value_type<Out>()};
  type.state = &value_type<State>();
  type.shares_work = requires { &S::fit_siblings; };
  type.fit = [](Objects objects, const Supervision& supervision, std::span<const Value> inputs) {
    const Training<In> training{supervision, unwrap<In>(inputs)};
    if constexpr (requires { &S::fit_siblings; }) {
      return wrap(S::fit_siblings(unwrap<S>(objects), training));
    } else {
      std::vector<Value> states;
      for (const S* stage : unwrap<S>(objects)) states.push_back(Value::of(stage->fit(training)));
      return states;
    }
  };
  type.apply = [](Objects objects, std::span<const Value> states, std::span<const Value> inputs) {
    std::vector<std::vector<Value>> results;
    for (auto& each : apply_all(unwrap<S>(objects), unwrap<State>(states), unwrap<In>(inputs))) {
      results.push_back(wrap(std::move(each)));
    }
    return results;
  };
  type.transform = [](const void* stage, const Call& call) {
    const Many<S> lone{static_cast<const S*>(stage)};
    const Many<State> state{&call.state.as<State>()};
    return Value::of(std::move(apply_all(lone, state, unwrap<In>(call.inputs))[0][0]));
  };
  if constexpr (requires { &S::rows_wanted; }) {
    type.rows_wanted = [](const void* stage) -> std::size_t {
      return static_cast<const S*>(stage)->rows_wanted();
    };
  }
}

template <class S, class Owner, class State, class In>
void bind_fit(StageType& type, State (Owner::*)(const Training<In>&) const) {
  bind_learner<S, State, In>(type);
}

template <class S, class Siblings, class State, class In>
void bind_fit(StageType& type, std::vector<State> (*)(Siblings, const Training<In>&)) {
  bind_learner<S, State, In>(type);
}

}  // namespace detail

/// The stage `S` with its type erased.
template <class S>
StageType describe() {
  StageType type;
  Declaration<S> declaration(type);
  S::declare(declaration);
  type.create = [](const void* other) -> std::shared_ptr<void> {
    return other ? std::make_shared<S>(*static_cast<const S*>(other)) : std::make_shared<S>();
  };
  if constexpr (requires { &S::list; }) {
    detail::bind_source<S>(type);
  } else if constexpr (requires { &S::fit_siblings; }) {
    detail::bind_fit<S>(type, &S::fit_siblings);
  } else if constexpr (requires { &S::fit; }) {
    detail::bind_fit<S>(type, &S::fit);
  } else {
    detail::bind_call<S>(type, &S::operator());
  }
  if constexpr (requires { &S::validate; }) {
    type.validate = [](const void* stage) { static_cast<const S*>(stage)->validate(); };
  }
  if constexpr (requires { &S::draw; }) {
    type.draw = [](const void* stage, const Call& call) {
      return detail::invoke<S>(&S::draw, stage, call);
    };
  }
  return type;
}

}  // namespace descry
