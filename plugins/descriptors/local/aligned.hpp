#pragma once

#include <algorithm>
#include <new>

#include <hwy/aligned_allocator.h>

namespace descry {

/// An array that starts on a cache line, so that no vector in it straddles two.
template <class T>
using Aligned = hwy::AlignedFreeUniquePtr<T[]>;

template <class T>
Aligned<T> aligned_zeros(std::size_t count) {
  Aligned<T> values = hwy::AllocateAligned<T>(count + 1);  // Highway refuses an empty array.
  if (!values) throw std::bad_alloc();
  std::fill_n(values.get(), count, 0);
  return values;
}

}  // namespace descry
