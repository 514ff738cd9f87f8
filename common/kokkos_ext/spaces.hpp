#pragma once

#include <Kokkos_Core.hpp>
#include <stdexcept>

#include "common/base/config.hpp"
#include "common/base/index.hpp"
#include "common/base/parse.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet {

template <class Exec>
inline constexpr bool runs_on_host =
    Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

using HostExec = Kokkos::DefaultHostExecutionSpace;

/// Host memory that a GPU copies to and from at full speed.
using PinnedSpace = QUARTET_PINNED_SPACE;

/// Passes a kernel's data as its arguments. From 512 bytes on, Kokkos would use constant memory,
/// and each launch would wait for the one before.
using LightWeight = Kokkos::Experimental::WorkItemProperty::HintLightWeight_t;

/// Loops over a 64-bit index: Kokkos's default is narrower on some back ends.
template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>, LightWeight>;

template <class Exec>
Space space_of() {
  return {lower_case(Exec::name()), !runs_on_host<Exec>};
}

/// Calls `action` with an instance of the space. It is compiled only for the built spaces that
/// `Allowed` includes, and never takes one space in place of another.
template <Where Allowed = Where::anywhere, class Action>
auto with_space(const Space& space, [[maybe_unused]] const Action& action) {
  using Default = Kokkos::DefaultExecutionSpace;
  if constexpr (Allowed != Where::device) {
#ifdef KOKKOS_ENABLE_SERIAL
    if (space == space_of<Kokkos::Serial>()) return action(Kokkos::Serial());
#endif
    if (space == space_of<HostExec>()) return action(HostExec());
  }
  if constexpr (Allowed != Where::host && !runs_on_host<Default>) {
    if (space == space_of<Default>()) return action(Default());
  }
  throw std::logic_error("no code was compiled for the space " + space.name);
}

}  // namespace quartet
