#pragma once

// The part of `blas` that `tuned` borrows on a GPU. blas.cpp has its kernels.

#include <limits>

#include "apps/kripke_sweep/variants/tables.hpp"

namespace quartet::kripke_sweep {

/// Values indexed (moment or direction, zone, group), which is Kripke's layout DZG.
template <class Exec>
using GroupRows = ViewOn<double***, Exec>;

template <class Exec>
GroupRows<Exec> allocate_rows(const std::string& label, Index items, const Problem& problem) {
  return allocate_view<GroupRows<Exec>>(label, Exec(), items, problem.local_zones(),
                                        problem.groups());
}

/// The moments of the flux and of its source, with what scattering by gemm needs.
template <class Exec>
struct BlasMoments {
  GroupRows<Exec> flux;
  GroupRows<Exec> source;
  /// Two matrices, indexed (which, row, group): the input and the output of gemm.
  ViewOn<double***, Exec> packed;
  /// The zones that hold some of each material.
  std::array<Array<Index, Exec>, material_count> material_zones;
  HostValues mirror;

  BlasMoments(const Problem& problem, const Medium& medium)
      : flux(allocate_rows<Exec>("kripke_sweep::flux_moments", problem.moments(), problem)),
        source(allocate_rows<Exec>("kripke_sweep::source_moments", problem.moments(), problem)),
        packed(allocate_view<ViewOn<double***, Exec>>("kripke_sweep::packed_moments", Exec(), 2,
                                                      most_rows(problem), problem.groups())) {
    for (int m = 0; m < material_count; ++m)
      material_zones[m] = upload("kripke_sweep::material_zones", medium.zones_with(m), Exec());
  }

  /// Checks that BLAS can count the rows and columns in its 32 bits, and returns the memory that
  /// the moments need. Collective.
  static double checked_bytes(const Problem& problem) {
    const Index longest = std::max(problem.local_zones() * problem.groups(), most_rows(problem));
    if (problem.world.reduce(Reduction::max, static_cast<double>(longest)) >
        std::numeric_limits<int>::max())
      throw bad_input("--zones and --groups make a matrix too long for BLAS; use more ranks");
    return volume({2 * sizeof(double),
                   problem.moments() * problem.local_zones() + most_rows(problem),
                   problem.groups()});
  }

  /// The highest degree has the most moments, and each makes a row in each zone.
  static Index most_rows(const Problem& problem) {
    return (2 * problem.degrees() - 1) * problem.local_zones();
  }

  HostMoments download() { return host_moments(flux, 2, mirror); }

  void scatter(const Tables<Exec>& tables) const;
  void add_source(const Tables<Exec>& tables) const;
  double population() const;
};

}  // namespace quartet::kripke_sweep
