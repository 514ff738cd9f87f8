#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

#include "common/config.hpp"

namespace quartet {

template <class Exec>
inline constexpr bool runs_on_host =
    Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// Passes a kernel's data as its arguments. From 512 bytes on, Kokkos would use constant memory,
/// and each launch would wait for the one before.
using LightWeight = Kokkos::Experimental::WorkItemProperty::HintLightWeight_t;

/// Loops over a 64-bit index: Kokkos's default is narrower on some back ends.
template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>, LightWeight>;

/// Calls `action` with an instance of a built CPU space.
template <class Action>
auto with_host_space([[maybe_unused]] Space space, Action&& action) {
#if defined(KOKKOS_ENABLE_SERIAL) && defined(KOKKOS_ENABLE_OPENMP)
  if (space == Space::serial) return action(Kokkos::Serial());
#endif
  return action(Kokkos::DefaultHostExecutionSpace());
}

/// Calls `action` with an instance of any built space.
template <class Action>
auto with_space(Space space, Action&& action) {
#ifdef KOKKOS_ENABLE_CUDA
  if (space == Space::cuda) return action(Kokkos::Cuda());
#endif
  return with_host_space(space, action);
}

/// Host memory that a GPU copies to and from at full speed.
#ifdef KOKKOS_ENABLE_CUDA
using PinnedSpace = Kokkos::CudaHostPinnedSpace;
#else
using PinnedSpace = Kokkos::HostSpace;
#endif

}  // namespace quartet
