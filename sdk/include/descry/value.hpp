#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <descry/archive.hpp>

namespace descry {

/// What a struct says of itself, as `static constexpr TypeName type`, to travel along an edge.
struct TypeName {
  std::string_view name;
  int version = 1;
  /// Whether the value indexes the points of one cloud, and so means nothing beside another.
  bool of_cloud = false;

  bool operator==(const TypeName&) const = default;
};

/// A value in a format that other programs read, for `descry run --save`.
struct Export {
  std::string extension;
  std::string bytes;
};

class Value;

/// All that the framework can do with a value without knowing its C++ type.
struct ValueType : TypeName {
  std::string (*save)(const void*) = nullptr;
  Value (*load)(std::string_view) = nullptr;
  /// From the optional member `Export exported() const`.
  Export (*exported)(const void*) = nullptr;
  /// From the optional member `T thinned(std::size_t rows, std::uint64_t seed) const`.
  Value (*thinned)(const void*, std::size_t rows, std::uint64_t seed) = nullptr;
  /// From the optional member `bool finite() const`.
  bool (*finite)(const void*) = nullptr;
};

template <class T>
const ValueType& value_type();

/// An immutable, shared value of any type. Types match by name and version, which holds across
/// libraries.
class Value {
 public:
  Value() = default;
  template <class T>
  static Value of(T value) {
    Value result;
    result.type_ = &value_type<T>();
    result.data_ = std::make_shared<const T>(std::move(value));
    return result;
  }

  explicit operator bool() const { return data_ != nullptr; }
  const ValueType& type() const { return *type_; }
  const void* data() const { return data_.get(); }
  std::string bytes() const { return type_->save(data()); }

  /// Null when the value is empty or of another type.
  template <class T>
  const T* get_if() const {
    return data_ && *type_ == value_type<T>() ? static_cast<const T*>(data()) : nullptr;
  }
  template <class T>
  const T& as() const {
    if (const T* value = get_if<T>()) return *value;
    throw Error("expected a value of type " + std::string(value_type<T>().name) + ", got " +
                std::string(data_ ? type_->name : "nothing"));
  }

 private:
  const ValueType* type_ = nullptr;
  std::shared_ptr<const void> data_;
};

template <class T>
const ValueType& value_type() {
  static const ValueType described = [] {
    ValueType type{{"state"}};  // A learner's state needs no name: only its learner reads it.
    if constexpr (requires { T::type; }) static_cast<TypeName&>(type) = T::type;
    type.save = [](const void* value) { return to_bytes(*static_cast<const T*>(value)); };
    type.load = [](std::string_view bytes) { return Value::of(from_bytes<T>(bytes)); };
    if constexpr (requires { &T::exported; }) {
      type.exported = [](const void* value) { return static_cast<const T*>(value)->exported(); };
    }
    if constexpr (requires { &T::thinned; }) {
      type.thinned = [](const void* value, std::size_t rows, std::uint64_t seed) {
        return Value::of(static_cast<const T*>(value)->thinned(rows, seed));
      };
    }
    if constexpr (requires { &T::finite; }) {
      type.finite = [](const void* value) { return static_cast<const T*>(value)->finite(); };
    }
    return type;
  }();
  return described;
}

}  // namespace descry
