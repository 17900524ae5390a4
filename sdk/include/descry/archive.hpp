#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <descry/error.hpp>

// Saving and loading. A struct takes part by listing its members once, for both directions:
//
//   void fields(auto& archive) { archive(centres, weights); }
//
// A struct of numbers with no padding may say `static constexpr bool packed = true` instead.

namespace descry {

template <class T>
concept Packed = std::is_arithmetic_v<T> || std::is_enum_v<T> || requires { requires T::packed; };

template <Packed T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

class Writer {
 public:
  std::string bytes;

  Writer() { bytes.reserve(500); }  // Most records then take one allocation, not five.
  void operator()(const auto&... values) { (write(values), ...); }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (Packed<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      const_cast<T&>(value).fields(*this);  // Writing only reads the members.
    }
  }
  template <class T>
  void write(const std::vector<T>& values) {
    write(std::uint64_t{values.size()});
    if constexpr (Packed<T>) {
      const std::string_view all = bytes_of(values);
      // Room for the smaller members that follow, lest they copy this one again.
      if (all.size() > bytes.capacity()) bytes.reserve(bytes.size() + all.size() * 3 / 2);
      bytes.append(all);
    } else {
      for (const T& value : values) write(value);
    }
  }
  template <class T, std::size_t N>
  void write(const std::array<T, N>& values) {
    for (const T& value : values) write(value);
  }
  template <class T>
  void write(const std::optional<T>& value) {
    write(std::uint8_t{value.has_value()});
    if (value) write(*value);
  }
  template <class A, class B>
  void write(const std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  void write(std::string_view text) {
    write(std::uint64_t{text.size()});
    bytes.append(text);
  }
  void write(const std::string& text) { write(std::string_view(text)); }
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (read(values), ...); }
  bool at_end() const { return rest_.empty(); }

 private:
  template <class T>
  void read(T& value) {
    if constexpr (Packed<T>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else {
      value.fields(*this);
    }
  }
  template <class T>
  void read(std::vector<T>& values) {
    values.resize(count(Packed<T> ? sizeof(T) : 1));
    if constexpr (Packed<T>) {
      const std::size_t size = values.size() * sizeof(T);
      if (size > 0) std::memcpy(values.data(), take(size).data(), size);
    } else {
      for (T& value : values) read(value);
    }
  }
  template <class T, std::size_t N>
  void read(std::array<T, N>& values) {
    for (T& value : values) read(value);
  }
  template <class T>
  void read(std::optional<T>& value) {
    value.reset();
    if (take(1)[0] != 0) read(value.emplace());
  }
  template <class A, class B>
  void read(std::pair<A, B>& pair) {
    (*this)(pair.first, pair.second);
  }
  void read(std::string_view& text) { text = take(count(1)); }
  void read(std::string& text) { text = take(count(1)); }

  /// A count is checked against the bytes left before anything is allocated for it.
  std::size_t count(std::size_t bytes_each) {
    std::uint64_t count = 0;
    read(count);
    if (count > rest_.size() / bytes_each) throw Error("the stored data is cut short");
    return count;
  }
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw Error("the stored data is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

std::string to_bytes(const auto&... values) {
  Writer writer;
  writer(values...);
  return std::move(writer.bytes);
}

template <class T>
T from_bytes(std::string_view bytes) {
  T value{};
  Reader reader(bytes);
  reader(value);
  if (!reader.at_end()) throw Error("the stored data has another layout than expected");
  return value;
}

/// A 64-bit hash (XXH3) that is the same on every machine and in every release.
std::uint64_t hash_bytes(std::string_view bytes);
/// The same of the parts one after another, without joining them.
std::uint64_t hash_parts(std::initializer_list<std::string_view> parts);

std::uint64_t digest(const auto&... values) { return hash_bytes(to_bytes(values...)); }

}  // namespace descry
