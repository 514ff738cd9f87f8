#pragma once

#include <Kokkos_Core.hpp>
#include <string>
#include <vector>

#include "common/base/index.hpp"
#include "common/kokkos_ext/spaces.hpp"
#include "common/machine/memory.hpp"

namespace quartet {

/// Allocates a contiguous View of any rank, and fills it with zeros as allocate_array does.
template <class View, class Exec, class... Extents>
View allocate_view(const std::string& label, const Exec& exec, Extents... extents) {
  using T = typename View::value_type;
  View view(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), extents...);
  const Kokkos::View<T*, typename View::memory_space> flat(view.data(), view.span());
  if constexpr (runs_on_host<Exec>) prefer_huge_pages(flat.data(), flat.size() * sizeof(T));
  Kokkos::parallel_for(
      "quartet::first_touch", Range<Exec>(exec, 0, flat.size()),
      KOKKOS_LAMBDA(Index i) { flat(i) = T{}; });
  exec.fence();
  return view;
}

template <class T, class Exec>
using Array = Kokkos::View<T*, typename Exec::memory_space>;

/// Allocates an array of zeros. On a CPU it lies on huge pages if possible, and each thread first
/// touches one contiguous share, which Kokkos's own initialisation does not promise.
template <class T, class Exec>
Array<T, Exec> allocate_array(const std::string& label, Index count, const Exec& exec = Exec()) {
  return allocate_view<Array<T, Exec>>(label, exec, count);
}

/// Copies the values into a new array in the space's memory.
template <class T, class Exec>
Array<T, Exec> upload(const std::string& label, const std::vector<T>& values, const Exec& exec) {
  auto array = allocate_array<T>(label, static_cast<Index>(values.size()), exec);
  Kokkos::deep_copy(array, Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  return array;
}

}  // namespace quartet
