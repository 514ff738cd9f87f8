#pragma once

#include <cstddef>
#include <memory>

#include "common/base/index.hpp"

/// The process's tally of allocations, fed by Kokkos's hooks and by CountingAllocator.
namespace quartet::allocations {

/// Any thread may call these two. Small blocks cost it no access to shared memory.
void note_allocated(std::size_t bytes);
void note_freed(std::size_t bytes);

// The rest must not be called while other threads allocate.

/// The number of allocations since the program started.
Index count();

/// Starts a new high-water mark, above whatever is allocated now.
void restart_peak();
/// The high-water mark. It is exact for one thread. With several, their small temporaries count as
/// if they were all held at once.
Index peak_bytes();

}  // namespace quartet::allocations

namespace quartet {

/// std::allocator, with its allocations counted in the record.
template <class T>
struct CountingAllocator {
  using value_type = T;

  CountingAllocator() = default;
  template <class Other>
  explicit CountingAllocator(const CountingAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    T* const data = std::allocator<T>().allocate(count);
    allocations::note_allocated(count * sizeof(T));
    return data;
  }

  void deallocate(T* data, std::size_t count) {
    allocations::note_freed(count * sizeof(T));
    std::allocator<T>().deallocate(data, count);
  }

  bool operator==(const CountingAllocator& /*other*/) const { return true; }
  bool operator!=(const CountingAllocator& /*other*/) const { return false; }
};

}  // namespace quartet
