#pragma once

#include <Kokkos_Core.hpp>
#include <string>
#include <vector>

#include "common/base/index.hpp"
#include "common/kokkos_ext/spaces.hpp"
#include "common/machine/memory.hpp"

namespace quartet {

template <class T, class Exec>
using Array = Kokkos::View<T*, typename Exec::memory_space>;

/// Allocates an array of zeros. On a CPU it lies on huge pages if possible, and each thread first
/// touches one contiguous share, which Kokkos's own initialisation does not promise.
template <class T, class Exec>
Array<T, Exec> allocate_array(const std::string& label, Index count, const Exec& exec = Exec()) {
  Array<T, Exec> array(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), count);
  if constexpr (runs_on_host<Exec>) prefer_huge_pages(array.data(), count * sizeof(T));
  Kokkos::parallel_for(
      "quartet::first_touch", Range<Exec>(exec, 0, count),
      KOKKOS_LAMBDA(Index i) { array(i) = T{}; });
  exec.fence();
  return array;
}

/// Copies the values into a new array in the space's memory.
template <class T, class Exec>
Array<T, Exec> upload(const std::string& label, const std::vector<T>& values, const Exec& exec) {
  auto array = allocate_array<T>(label, static_cast<Index>(values.size()), exec);
  Kokkos::deep_copy(array, Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  return array;
}

}  // namespace quartet
