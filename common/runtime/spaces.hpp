#pragma once

#include <Kokkos_Core.hpp>
#include <stdexcept>

#include "common/config.hpp"

namespace quartet {

template <class Exec>
inline constexpr bool runs_on_host =
    Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// Loops over a 64-bit index: Kokkos's default is narrower on some back ends.
template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>;

/// Calls `action` with an instance of a built CPU space.
template <class Action>
auto with_host_space([[maybe_unused]] Space space, Action&& action) {
#if defined(KOKKOS_ENABLE_SERIAL) && defined(KOKKOS_ENABLE_OPENMP)
  if (space == Space::serial) return action(Kokkos::Serial());
#endif
  return action(Kokkos::DefaultHostExecutionSpace());
}

}  // namespace quartet
