#pragma once

// Views of any rank and layout: their type, and how they are cleared and brought to the host.

#include <Kokkos_Core.hpp>

#include "apps/kripke_sweep/host_moments.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::kripke_sweep {

/// The View names its execution space, because that is where Kokkos Kernels will work on it.
template <class Data, class Exec, class ArrayLayout = Kokkos::LayoutRight>
using ViewOn = Kokkos::View<Data, ArrayLayout, Kokkos::Device<Exec, typename Exec::memory_space>>;

/// The indices of Kripke's arrays. An item is a direction or a moment.
enum Dimension { by_item, by_group, by_zone };

using HostValues = Kokkos::View<double*, Kokkos::HostSpace>;

/// All the memory of a View as one row, with any padding.
template <class View>
auto flattened(const View& view) {
  return Array<typename View::value_type, typename View::execution_space>(view.data(), view.span());
}

/// Kokkos::deep_copy would do, but some versions of it clear host memory on one thread.
template <class View>
void set_to_zero(const View& view) {
  const auto values = flattened(view);
  Kokkos::parallel_for(
      "kripke_sweep::set_to_zero", Range<typename View::execution_space>(0, values.size()),
      KOKKOS_LAMBDA(Index i) { values(i) = 0; });
}

/// The moments as validation and output read them. Those of a GPU are copied into `mirror`.
/// `group_index` says which index of the View is the group; index 0 is the moment.
template <class View>
HostMoments host_moments(const View& flux, int group_index, HostValues& mirror) {
  mirror = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), flattened(flux),
                                               "kripke_sweep::flux_mirror");
  HostMoments moments{mirror.data(),
                      static_cast<Index>(flux.stride(0)),
                      static_cast<Index>(flux.stride(3 - group_index)),
                      {}};
  for (Index g = 0; g < flux.extent_int(group_index); ++g)
    moments.group_offsets.push_back(g * flux.stride(group_index));
  return moments;
}

}  // namespace quartet::kripke_sweep
