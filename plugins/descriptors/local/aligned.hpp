#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace descry {

/// Zeros that start on a cache line, so that no vector straddles two. They come from `calloc`, so
/// the part of a large array that is never touched costs neither time nor memory.
template <class T>
class AlignedZeros {
 public:
  explicit AlignedZeros(std::size_t count) : memory_(std::calloc(count * sizeof(T) + line, 1)) {
    if (!memory_) throw std::bad_alloc();
    void* start = memory_.get();
    std::size_t room = line;
    values_ = static_cast<T*>(std::align(line, 1, start, room));
  }

  T* get() const { return values_; }
  T& operator[](std::size_t i) const { return values_[i]; }

 private:
  static constexpr std::size_t line = 64;
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::unique_ptr<void, Free> memory_;
  T* values_;
};

}  // namespace descry
